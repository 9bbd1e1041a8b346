import type { Service } from "@sluice/service/service";
import type { Hono } from "hono";
import { actorOf } from "../authenticate.ts";
import { limitBody } from "../body.ts";
import { requireOwnOrigin, type Site } from "../site.ts";
import type { McpEndpoint } from "./http.ts";

export function addMcpRoute(app: Hono, service: Service, site: Site): void {
  // Loaded on first use, so that a service which no agent calls starts without the protocol's library.
  let endpoint: Promise<McpEndpoint> | undefined;

  app.post("/mcp", limitBody, async (context) => {
    if (context.req.header("origin")) requireOwnOrigin(context, site);
    const actor = await actorOf(context, service, site);
    endpoint ??= import("./http.ts").then(({ createMcpEndpoint }) => createMcpEndpoint(service, site));
    return (await endpoint)(context, actor);
  });

  // There is no stream to open and no session to end.
  app.on(["GET", "DELETE"], "/mcp", (context) => context.body(null, 405, { allow: "POST" }));
}
