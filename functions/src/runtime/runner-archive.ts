import { limitBody } from "@sluice/api/body";
import { requireUnusedTicket } from "@sluice/service/runner/tickets";
import type { Hono } from "hono";
import { runnerArchiveKey } from "../build/buildspec.ts";
import type { Backend } from "./backend.ts";

/** A build's role cannot read the bucket, so its ticket buys a link to the runner's code. */
export function addRunnerArchiveRoute(api: Hono, { service, bucket }: Backend): void {
  api.post("/v1/runner-archive", limitBody, async (context) => {
    await requireUnusedTicket(service, (await context.req.text()).trim());
    return context.redirect((await bucket.downloadLink(runnerArchiveKey)).url, 303);
  });
}
