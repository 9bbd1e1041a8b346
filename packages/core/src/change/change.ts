import { z } from "zod";
import { Who } from "../access/actor.ts";
import { FlowBase } from "../flow/flow-base.ts";
import { DecidedGate, Gate } from "../gate/gate.ts";
import { RepoCheck } from "../job/check.ts";
import { Run } from "../pipeline/run.ts";
import { Sha256, type Stored, stored } from "../stored/stored.ts";

export const ChangeState = z.enum([
  "idea",
  "planning",
  "approval",
  "ready",
  "in_progress",
  "review",
  "done",
  "cancelled",
]);
export type ChangeState = z.infer<typeof ChangeState>;

export const Criterion = z.object({ id: z.string(), text: z.string() });
export type Criterion = z.infer<typeof Criterion>;

/** Never altered: an edit is a new version, which points to the one before. */
export interface Plan {
  version: number;
  text: Stored<string>;
  checks: RepoCheck[];
  by: Who;
  at: number;
  previous: Stored<Plan> | null;
}

const Plan: z.ZodType<Plan> = z.object({
  version: z.int(),
  text: stored<string>(),
  checks: z.array(RepoCheck),
  by: Who,
  at: z.number(),
  previous: stored<Plan>().nullable(),
});

export const Approval = z.object({ sha256: Sha256, by: z.array(Who), at: z.number() });

const text = stored<string>().nullable();

export const Change = FlowBase.extend({
  kind: z.literal("change"),
  state: ChangeState,
  summary: z.string(),
  description: text,
  criteria: stored<Criterion[]>(),
  /** How many criteria there have ever been, so that no id is used twice. */
  criteriaIssued: z.int(),
  plan: Plan.nullable(),
  approval: Approval.nullable(),
  agentSummary: text,
  testingInstructions: text,
  /** The trees of the work that is up for review. */
  trees: z.array(z.string()),
  planFeedback: text,
  codeFeedback: text,
  gate: Gate.nullable(),
  gatesOpened: z.int(),
  /** The gate that was answered last. */
  decided: DecidedGate.nullable(),
  /** Null when an outside agent drives the change. */
  run: Run.nullable(),
});
export type Change = z.infer<typeof Change>;
