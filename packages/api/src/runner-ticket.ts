import { Sha256 } from "@sluice/core/stored/stored";
import { parseInput } from "@sluice/service/operation/parse-input";
import { redeemTicket } from "@sluice/service/runner/tickets";
import type { Service } from "@sluice/service/service";
import type { Hono } from "hono";
import { z } from "zod";
import { limitBody, readJsonObject } from "./body.ts";

const Exchange = z.strictObject({ ticket: z.string(), sha256: Sha256 });

/** A hosted runner's first request, for which the ticket is its only credential. */
export function addRunnerTicketRoute(app: Hono, service: Service): void {
  app.post("/v1/runner-ticket", limitBody, async (context) => {
    const { ticket, sha256 } = parseInput(Exchange, await readJsonObject(context));
    await redeemTicket(service, ticket, sha256);
    return context.json({ ok: true });
  });
}
