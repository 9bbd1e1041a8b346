import { handle, type LambdaEvent } from "@hono/aws-lambda";
import { createApi } from "@sluice/api/app";
import { Hono } from "hono";
import { invocation, openBackend } from "./runtime/backend.ts";
import { type Handler, type Host, onLambda } from "./runtime/host.ts";
import { fitReply } from "./runtime/large-replies.ts";

/** The HTTPS API. */
export function create(host: Host): Handler {
  const { config, telemetry } = host;
  const backend = openBackend(host);
  const api = createApi(backend.service, { origins: [config.SLUICE_ORIGIN], checkHost: false });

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
