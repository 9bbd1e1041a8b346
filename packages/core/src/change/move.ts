import { type Failure, requireMet, SluiceError } from "../error.ts";
import { accept, type Rule } from "../flow/rule.ts";
import { openGate } from "../gate/open.ts";
import type { Change, ChangeState } from "./change.ts";
import { cancel } from "./lifecycle.ts";
import { enter } from "./state.ts";

const movesFrom: Record<ChangeState, ChangeState[]> = {
  idea: ["planning"],
  planning: ["approval"],
  approval: ["ready", "planning"],
  ready: ["in_progress"],
  in_progress: ["review"],
  review: ["done", "in_progress"],
  done: [],
  cancelled: [],
};

/** A move that a caller asks for by naming the state. */
export function move(to: ChangeState): Rule<Change> {
  return (change, context) => {
    if (to === change.state) return accept(change);
    if (to === "cancelled") return cancel(change, context);
    requireMet(unmet(change, to));
    if (to === "ready" || to === "done") {
      throw new SluiceError(
        "human_required",
        `A flow reaches ${to} only when a person approves at its gate.`,
      );
    }
    if (to === "approval") return openGate({ kind: "plan", detail: null, waiter: null })(change, context);
    if (to === "review") return openGate({ kind: "review", detail: null, waiter: null })(change, context);
    return enter(to)(change, context);
  };
}

function unmet(change: Change, to: ChangeState): Failure[] {
  const failures: Failure[] = [];
  const allowed = movesFrom[change.state];
  if (!allowed.includes(to)) {
    const message = `From ${change.state} a flow moves to ${allowed.join(" or ")}, not to ${to}.`;
    failures.push({ code: "invalid_transition", message });
  }
  const require = (field: string, value: unknown): void => {
    if (!value) failures.push({ code: "missing_field", message: `Give \`${field}\` to enter ${to}.` });
  };
  if (to === "approval") require("implementationPlan", change.plan);
  if (to === "review") {
    require("agentSummary", change.agentSummary);
    require("testingInstructions", change.testingInstructions);
  }
  return failures;
}
