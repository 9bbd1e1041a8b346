import { hasCode } from "@sluice/core/error";
import { actOnSlackRequest } from "@sluice/notify/slack/receive";
import { z } from "zod";
import { openBackend } from "./runtime/backend.ts";
import { type Handler, type Host, onLambda } from "./runtime/host.ts";
import { invocation } from "./runtime/invocation.ts";

const HandedOver = z.object({
  project: z.string(),
  body: z.string(),
  timestamp: z.string(),
  signature: z.string(),
});

/** Does what a press in Slack asks for, after the API has replied to it. */
export function create(host: Host): Handler {
  const backend = openBackend(host);
  const options = { ...host.outside, origin: () => host.config.SLUICE_ORIGIN };
  return invocation(host, backend, async (event) => {
    try {
      await actOnSlackRequest(backend.service, HandedOver.parse(event), options);
    } catch (error) {
      // The API hands a request over unchecked when the store is slow. A wrong signature is not worth a retry.
      if (!hasCode(error, "unauthenticated")) throw error;
    }
  });
}

export const handler = onLambda(create);
