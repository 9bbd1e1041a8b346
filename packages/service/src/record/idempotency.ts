import { SluiceError } from "@sluice/core/error";
import { type Load, stored } from "@sluice/core/stored/stored";
import { dayMs } from "@sluice/core/time";
import { z } from "zod";
import type { Table } from "./table.ts";
import type { Transaction } from "./transaction.ts";

/** Hashes of a caller's idempotency key, and of the request it came with. */
export interface Once {
  key: string;
  request: string;
}

const keptMs = 7 * dayMs;

const DoneRequest = z.object({
  key: z.string(),
  request: z.string(),
  at: z.number(),
  outcome: stored<{ result: unknown }>(),
});

const doneRequests: Table<z.infer<typeof DoneRequest>, { key: string }> = {
  schema: DoneRequest,
  key: ({ key }) => ({ partition: `idempotency/${key}`, sort: "request" }),
  expiresAt: ({ at }) => at + keptMs,
};

/** Does the work and records its result in the same commit, or returns what an earlier commit recorded. */
export async function doOnce<Result>(
  transaction: Transaction,
  load: Load,
  once: Once,
  work: () => Promise<Result>,
): Promise<Result> {
  const earlier = await transaction.get(doneRequests, once);
  if (!earlier) {
    const result = await work();
    transaction.put(doneRequests, { ...once, at: transaction.now, outcome: transaction.keep({ result }) });
    return result;
  }
  if (earlier.request !== once.request) {
    throw new SluiceError(
      "idempotency_mismatch",
      "This Idempotency-Key came with another request. Use a new key.",
    );
  }
  return (await load(earlier.outcome)).result as Result;
}
