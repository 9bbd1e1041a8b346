import { z } from "zod";

export const LimitSettings = z.strictObject({
  /** What all of a project's flows may spend on models in a calendar month (UTC). */
  monthlyUsd: z.number().nonnegative().max(1e9).default(500),
  /** How many runs may work at once. The rest queue. */
  concurrentRuns: z.int().min(1).max(500).default(8),
});
export type LimitSettings = z.infer<typeof LimitSettings>;
