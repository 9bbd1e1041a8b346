import { type Actor, sessionCookie } from "@sluice/core/access/actor";
import { SluiceError } from "@sluice/core/error";
import { authenticate } from "@sluice/service/access/credentials";
import type { Service } from "@sluice/service/service";
import type { Context } from "hono";
import { getCookie } from "hono/cookie";
import { requireOwnOrigin, type Site } from "./site.ts";

/** A request with a key is never a person's, whatever cookie comes with it. */
export async function actorOf(context: Context, service: Service, site: Site): Promise<Actor> {
  const authorization = context.req.header("authorization");
  if (authorization !== undefined) {
    const actor = await authenticate(service, "key", authorization.replace(/^bearer\s+/i, ""));
    if (actor) return actor;
    throw new SluiceError("unauthenticated", "This key is unknown or revoked. Check it, or make a new one.");
  }

  const session = getCookie(context, sessionCookie);
  const person = session && (await authenticate(service, "session", session));
  if (!person) throw new SluiceError("unauthenticated", "Send `Authorization: Bearer <key>`, or sign in.");
  if (context.req.method !== "GET" && context.req.method !== "HEAD") requireOwnOrigin(context, site);
  return person;
}
