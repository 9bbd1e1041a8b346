import { SluiceError } from "@sluice/core/error";
import { type Load, stored } from "@sluice/core/stored/stored";
import { z } from "zod";
import type { Table } from "./table.ts";
import type { Transaction } from "./transaction.ts";

/** Hashes of a caller's idempotency key, and of the request it came with. */
export interface Once {
  key: string;
  request: string;
}

const keptMs = 7 * 24 * 60 * 60_000;

const Receipt = z.object({
  key: z.string(),
  request: z.string(),
  at: z.number(),
  outcome: stored<{ result: unknown }>(),
});

const receipts: Table<z.infer<typeof Receipt>, { key: string }> = {
  schema: Receipt,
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
  const earlier = await transaction.get(receipts, once);
  if (!earlier) {
    const result = await work();
    transaction.put(receipts, { ...once, at: transaction.now, outcome: transaction.keep({ result }) });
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
