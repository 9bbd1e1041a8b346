import { z } from "zod";
import { Who } from "../access/actor.ts";
import { Budget, Cost } from "../budget/budget.ts";
import { Decision, GateKind } from "../gate/gate.ts";
import { RepoCheck } from "../job/check.ts";
import { RunView } from "../pipeline/run.ts";
import { Sha256 } from "../stored/stored.ts";
import { HaltId } from "../workflow/halt.ts";
import { ChangeState, Criterion } from "./change.ts";

const Time = z.iso.datetime();

const GateHeader = z.object({ gateId: z.string(), kind: GateKind, sha256: Sha256, openedAt: Time });

/** A change in a list: nothing here needs a second read. */
export const ChangeHeader = z.object({
  flowId: z.string(),
  displayId: z.string(),
  kind: z.literal("change"),
  revision: z.int(),
  state: ChangeState,
  summary: z.string(),
  drivenBy: z.enum(["pipeline", "agent"]),
  requester: Who,
  createdAt: Time,
  updatedAt: Time,
  gate: GateHeader.nullable(),
  haltedBy: HaltId.nullable(),
  queued: z.boolean().describe("The run waits for a place, as the project is at its limit of runs at once"),
});
export type ChangeHeader = z.infer<typeof ChangeHeader>;

export const GateView = GateHeader.extend({
  decisions: z.array(Decision),
  votes: z.array(Who),
  detail: z.unknown(),
});
export type GateView = z.infer<typeof GateView>;

const text = z.string().nullable();

export const ChangeView = ChangeHeader.extend({
  gate: GateView.nullable(),
  description: text,
  acceptanceCriteria: z.array(Criterion),
  implementationPlan: text,
  planVersion: z.int().nullable(),
  checks: z.array(RepoCheck),
  approval: z.object({ sha256: Sha256, by: z.array(Who), at: Time }).nullable(),
  agentSummary: text,
  testingInstructions: text,
  planFeedback: text,
  codeFeedback: text,
  budget: Budget,
  cost: Cost,
  run: RunView.nullable(),
});
export type ChangeView = z.infer<typeof ChangeView>;

export const PlanView = z.object({
  version: z.int(),
  text: z.string(),
  checks: z.array(RepoCheck),
  by: Who,
  at: Time,
});
