import { hasRole } from "../access/actor.ts";
import { lacksRole, requireOwnFlow } from "../access/permission.ts";
import type { Budget } from "../budget/budget.ts";
import { refuse } from "../error.ts";
import type { Effect } from "../flow/effect.ts";
import { progress } from "../flow/event.ts";
import { accept, type Rule } from "../flow/rule.ts";
import { haltLines } from "../pipeline/progress.ts";
import type { Halt } from "../workflow/halt.ts";
import type { Change } from "./change.ts";
import { enter } from "./state.ts";
import { isEndState } from "./state-names.ts";

export function requireOpen({ state }: Change): void {
  if (isEndState(state)) {
    refuse("flow_ended", `This flow is ${state}, which is final. Start a new one.`);
  }
}

/** Starts the change's graph, from its stored position if it has one. */
export const startRun: Rule<Change> = (change, { keep }) => {
  const { flowId, epoch, run } = change;
  if (!run) return accept(change);
  const execution = { flowId, key: run.graph, graph: run.graph, epoch };
  return accept(change, [], [{ kind: "start", execution, input: keep(null) }]);
};

function stopRun({ flowId, epoch, run }: Change): Effect[] {
  return run ? [{ kind: "stop", flowId, key: run.graph, epoch }] : [];
}

export function haltRun(halt: Halt): Rule<Change> {
  return (change) => {
    if (!change.run) return accept(change);
    const lines = haltLines(change.run.milestone, halt).map(progress);
    return accept({ ...change, run: { ...change.run, halt } }, lines, stopRun(change));
  };
}

export const cancel: Rule<Change> = (change, context) => {
  requireOwnFlow(change, context.actor);
  if (change.state === "cancelled") return accept(change);
  requireOpen(change);
  const cancelled = enter("cancelled")({ ...change, epoch: change.epoch + 1 }, context);
  return { ...cancelled, effects: stopRun(change) };
};

export const resume: Rule<Change> = (change, context) => {
  requireOwnFlow(change, context.actor);
  requireOpen(change);
  const { run } = change;
  if (!run?.halt) refuse("not_halted", "This flow is not halted, so there is nothing to resume.");
  const resumed = { ...change, epoch: change.epoch + 1, run: { ...run, halt: null } };
  return { ...startRun(resumed, context), events: [{ type: "resumed", text: "Resumed" }] };
};

export function setBudget(caps: Partial<Budget>): Rule<Change> {
  return (change, { actor }) => {
    const old = change.budget;
    const budget = { capUsd: caps.capUsd ?? old.capUsd, capTokens: caps.capTokens ?? old.capTokens };
    if (budget.capUsd === old.capUsd && budget.capTokens === old.capTokens) return accept(change);

    const raised = budget.capUsd > old.capUsd || (budget.capTokens ?? 0) > (old.capTokens ?? Infinity);
    if (raised && actor.kind !== "system" && !hasRole(actor, "approver")) {
      throw lacksRole(actor, "Only a person with the approver role can raise a flow's cap. Ask one.");
    }
    return accept({ ...change, budget }, [
      { type: "budget_set", text: `Cap set to $${budget.capUsd}`, data: budget },
    ]);
  };
}
