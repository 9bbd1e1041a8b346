import { type Actor, sessionCookie } from "@sluice/core/access/actor";
import { notInProject, projectHeader } from "@sluice/core/access/team";
import { SluiceError } from "@sluice/core/error";
import { actorOfKey } from "@sluice/service/access/keys";
import { actorOfSession } from "@sluice/service/access/sessions";
import type { Service } from "@sluice/service/service";
import type { Context } from "hono";
import { getCookie } from "hono/cookie";
import { requireOwnOrigin, type Site } from "./site.ts";

/** A request with a key is never a person's, whatever cookie comes with it. */
export async function actorOf(context: Context, service: Service, site: Site): Promise<Actor> {
  const { req } = context;
  // A link to a blob cannot send a header.
  const project = req.header(projectHeader) ?? req.query("project");
  const authorization = req.header("authorization");
  if (authorization !== undefined) {
    const actor = await actorOfKey(service, authorization.replace(/^bearer\s+/i, ""));
    if (!actor) {
      throw new SluiceError(
        "unauthenticated",
        "This key is unknown or revoked. Check it, or make a new one.",
      );
    }
    if (project && project !== actor.project) throw notInProject();
    return actor;
  }

  const session = getCookie(context, sessionCookie);
  const person = session && (await actorOfSession(service, session, project));
  if (!person) throw new SluiceError("unauthenticated", "Send `Authorization: Bearer <key>`, or sign in.");
  if (req.method !== "GET" && req.method !== "HEAD") requireOwnOrigin(context, site);
  return person;
}
