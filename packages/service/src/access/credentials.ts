import { hash, randomBytes } from "node:crypto";
import { type Actor, Role, Who } from "@sluice/core/access/actor";
import { SluiceError } from "@sluice/core/error";
import { z } from "zod";
import type { Handlers } from "../operation/handler.ts";
import type { Table } from "../record/table.ts";
import type { Transaction } from "../record/transaction.ts";
import type { Service } from "../service.ts";

const day = 24 * 60 * 60_000;
const signInLifeMs = day;
export const sessionLifeMs = 30 * day;

const named = z.object({ id: z.string(), name: z.string(), project: z.string() });

const Credential = z.object({
  /** Only the hash is stored, so reading the store gives no access. */
  sha256: z.string(),
  /** A `key` comes as a bearer token and is never a person's; a `session` comes as a cookie. */
  use: z.enum(["key", "session", "sign-in"]),
  actor: z.discriminatedUnion("kind", [
    named.extend({ kind: z.literal("person"), role: Role }),
    named.extend({ kind: z.literal("agent"), owner: Who }),
    named.extend({ kind: z.literal("runner"), flowId: z.string().nullable() }),
  ]),
  expiresAt: z.number().nullable(),
});
type Credential = z.infer<typeof Credential>;

const credentials: Table<Credential, { sha256: string }> = {
  schema: Credential,
  key: ({ sha256 }) => ({ partition: `credential/${sha256}`, sort: "credential" }),
};

type Person = Extract<Actor, { kind: "person" }>;
type Machine = Extract<Actor, { kind: "agent" | "runner" }>;

function mint(
  transaction: Transaction,
  use: Credential["use"],
  actor: Person | Machine,
  lifeMs?: number,
): string {
  const token = `sluice_${randomBytes(32).toString("hex")}`;
  const expiresAt = lifeMs === undefined ? null : transaction.now + lifeMs;
  transaction.put(credentials, { sha256: hash("sha256", token), use, actor, expiresAt });
  return token;
}

function issue(
  service: Service,
  use: Credential["use"],
  actor: Person | Machine,
  lifeMs?: number,
): Promise<string> {
  const scope = { project: actor.project, subject: actor.id };
  return service.transact(scope, async (transaction) => mint(transaction, use, actor, lifeMs));
}

export const issueKey = (service: Service, actor: Machine): Promise<string> => issue(service, "key", actor);

export const issueSession = (service: Service, person: Person): Promise<string> =>
  issue(service, "session", person, sessionLifeMs);

export const issueSignInToken = (service: Service, person: Person): Promise<string> =>
  issue(service, "sign-in", person, signInLifeMs);

function isGood(
  credential: Credential | undefined,
  use: Credential["use"],
  now: number,
): credential is Credential {
  return credential?.use === use && (credential.expiresAt ?? Infinity) > now;
}

export async function authenticate(
  service: Service,
  use: "key" | "session",
  token: string,
): Promise<Actor | undefined> {
  const credential = await service.records.get(credentials, { sha256: hash("sha256", token) });
  return isGood(credential, use, service.now()) ? credential.actor : undefined;
}

/** Spends a one-time token for a session. */
export function signIn(service: Service, token: string): Promise<string> {
  const sha256 = hash("sha256", token);
  return service.transact({ project: "", subject: sha256 }, async (transaction) => {
    const credential = await transaction.get(credentials, { sha256 });
    if (!isGood(credential, "sign-in", transaction.now)) {
      throw new SluiceError(
        "unauthenticated",
        "This sign-in link is used or expired. `sluice open` makes a new one.",
      );
    }
    transaction.delete(credentials, credential);
    return mint(transaction, "session", credential.actor, sessionLifeMs);
  });
}

export const accessHandlers = {
  async getMe(_service, _input, { actor }) {
    const { kind, id, name, project } = actor;
    return { kind, id, name, project, role: actor.kind === "person" ? actor.role : null };
  },
} satisfies Partial<Handlers>;
