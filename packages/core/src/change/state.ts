import { accept, type Rule } from "../flow/rule.ts";
import { presenceAfter } from "./agent-status.ts";
import type { Change, ChangeState } from "./change.ts";

/** Changes the state and closes any gate. Whether the move is allowed is for the caller to have decided. */
export function enter(state: ChangeState): Rule<Change> {
  return (change, { now }) => {
    if (change.state === state) return accept(change);
    const approval = state === "planning" || state === "approval" ? null : change.approval;
    const round = change.round + (change.state === "approval" || change.state === "review" ? 1 : 0);
    return accept({ ...change, state, approval, gate: null, round, agent: presenceAfter(state, now) }, [
      { type: "state_changed", text: `${change.state} → ${state}`, data: { from: change.state, to: state } },
    ]);
  };
}
