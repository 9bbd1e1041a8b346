import type { Answerer } from "../follow/follow.ts";
import type { Session } from "../follow/session.ts";
import { sendAnswer } from "../gates/at-terminal.ts";

/** Gives each gate its usual answer, approvals included. Only for a scratch service on one of our own samples. */
export function usualAnswers(scratch: Session): Answerer {
  return async (flow, gate) => {
    await sendAnswer(scratch, flow, gate, { decision: gate.decisions[0] ?? "ok" });
  };
}
