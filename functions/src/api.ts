import { handle, type LambdaEvent } from "@hono/aws-lambda";
import { createApi } from "@sluice/api/app";
import type { Site } from "@sluice/api/site";
import { Hono } from "hono";
import { invocation, openBackend } from "./runtime/backend.ts";
import type { Config } from "./runtime/config.ts";
import { type Handler, type Host, onLambda } from "./runtime/host.ts";
import { fitReply } from "./runtime/large-replies.ts";

function siteOf(config: Config): Site {
  const {
    SLUICE_OIDC_ISSUER: issuer,
    SLUICE_OIDC_CLIENT_ID: clientId,
    SLUICE_FIRST_ADMIN: firstAdmin,
  } = config;
  return {
    origins: [config.SLUICE_ORIGIN],
    checkHost: false,
    oidc: { issuer, clientId, firstAdmin },
    requestsPerMinute: 6000,
  };
}

/** The HTTPS API. */
export function create(host: Host): Handler {
  const { config, telemetry } = host;
  const backend = openBackend(host);
  const api = createApi(backend.service, siteOf(config));

  const serve = handle(
    new Hono().all("*", async ({ req }) => {
      // A path may hold anything that a caller typed, so only an id of our own making is logged.
      telemetry.label({ flowId: req.path.match(/\/(flow_[0-9a-z]{22})(\/|$)/)?.[1] });
      const reply = await api.fetch(req.raw);
      telemetry.info("Request", { method: req.method, status: reply.status });
      return fitReply(backend, req.raw, reply);
    }),
  );
  return invocation(host, backend, (event) => serve(event as LambdaEvent));
}

export const handler = onLambda(create);
