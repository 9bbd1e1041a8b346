import { z } from "zod";
import { maxSteps } from "./fields.ts";

export const TaskFlowSettings = z.strictObject({
  maxSteps: z.int().min(1).max(maxSteps).default(20),
  /** In one space: a key's owner and a session. */
  maxActiveFlows: z.int().min(1).max(10_000).default(20),
  /** How many of a flow's steps the service runs at once. The rest wait, by priority. */
  concurrentSteps: z.int().min(1).max(maxSteps).default(20),
  /** The most that a `token_budget` may be, and the limit of a flow that has none. */
  capTokens: z.int().positive().default(50_000_000),
  /** What the service's own model calls may cost in one flow. */
  capUsd: z.number().nonnegative().max(1e6).default(25),
});

export const JudgeSettings = z.strictObject({
  maxRetries: z.int().min(0).max(20).default(2),
  onUnavailable: z.enum(["block", "pass"]).default("block"),
  /** How long after an outage the judge is asked again. It doubles each time. */
  retryDelaySeconds: z.number().positive().max(3600).default(60),
});
