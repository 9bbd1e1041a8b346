import { createHmac, timingSafeEqual } from "node:crypto";
import { TokenClaim } from "@sluice/core/gate/discipline";
import type { Service } from "../service.ts";

/** Signed with a key drawn from the one that every back end already keeps for its secrets. */
async function signed(service: Service, payload: string): Promise<string> {
  const key = createHmac("sha256", await service.secretsKey())
    .update("discipline tokens")
    .digest();
  return `${payload}.${createHmac("sha256", key).update(payload).digest("base64url")}`;
}

export function tokenFor(service: Service, claim: TokenClaim): Promise<string> {
  return signed(service, Buffer.from(JSON.stringify(claim)).toString("base64url"));
}

/** Null unless this service signed the token. */
export async function claimIn(service: Service, token: string): Promise<TokenClaim | null> {
  const [payload = ""] = token.split(".", 1);
  const [given, expected] = [Buffer.from(token), Buffer.from(await signed(service, payload))];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return null;
  return TokenClaim.parse(JSON.parse(Buffer.from(payload, "base64url").toString()));
}
