import { z } from "zod";

/** A flow's caps, across reruns and resumes. */
export const Budget = z.object({
  capUsd: z.number().nonnegative(),
  capTokens: z.int().nonnegative().nullable(),
});
export type Budget = z.infer<typeof Budget>;

export const Cost = z.object({
  usd: z.number(),
  tokens: z.int(),
  usdByRole: z.record(z.string(), z.number()),
});
export type Cost = z.infer<typeof Cost>;
