import { who } from "../access/actor.ts";
import type { Change } from "../change/change.ts";
import { cancel } from "../change/lifecycle.ts";
import { enter } from "../change/state.ts";
import { SluiceError } from "../error.ts";
import { accept, type Rule, sequence } from "../flow/rule.ts";
import { type Answer, decisionsAt, type Gate } from "./gate.ts";
import { requireMayAnswer } from "./who-may-answer.ts";

/** The gate, and the content, that the person had in front of them. */
export type Seen = Pick<Gate, "gateId" | "sha256">;

export function decideGate(seen: Seen, answer: Answer): Rule<Change> {
  return (change, context) => {
    const { gate } = change;
    if (gate?.gateId !== seen.gateId) throw closed(change, seen);
    requireMayAnswer(change, gate.kind, answer.decision, context.actor);
    if (gate.sha256 !== seen.sha256) throw closed(change, seen);
    requireFitting(gate, answer);
    return (answer.decision === "approve" ? vote(gate, answer) : settle(gate, answer))(change, context);
  };
}

function closed({ gate, decided }: Change, seen: Seen): SluiceError {
  if (decided?.gateId === seen.gateId) {
    const { by, decision } = decided;
    return new SluiceError("gate_closed", `${by.name} has already answered this gate: ${decision}.`, {
      decidedBy: by,
      decision,
    });
  }
  return new SluiceError(
    "gate_closed",
    gate
      ? `What you saw is not what the open ${gate.kind} gate covers. Read it again, then answer.`
      : "This flow has no open gate. Read it again to see where it stands.",
  );
}

function requireFitting(gate: Gate, { decision, feedback }: Answer): void {
  const fitting = decisionsAt(gate);
  if (!fitting.includes(decision)) {
    throw new SluiceError(
      "invalid_input",
      `Answer the ${gate.kind} gate with one of: ${fitting.join(", ")}.`,
    );
  }
  if (decision === "request_changes" && !feedback?.trim()) {
    throw new SluiceError("invalid_input", "Say in `feedback` what should change.");
  }
}

function vote(gate: Gate, answer: Answer): Rule<Change> {
  return (change, context) => {
    const { actor, settings } = context;
    if (settings.approvals.notByRequester && actor.id === change.requester.id) {
      throw new SluiceError("forbidden", "This project asks for an approver other than the requester.");
    }
    if (gate.votes.some(({ id }) => id === actor.id)) return accept(change);

    const voted = { ...gate, votes: [...gate.votes, who(actor)] };
    const { needed } = settings.approvals;
    if (voted.votes.length >= needed) return settle(voted, answer)(change, context);
    return accept({ ...change, gate: voted }, [
      {
        type: "gate_voted",
        text: `Approval ${voted.votes.length} of ${needed}`,
        data: { gateId: gate.gateId },
      },
    ]);
  };
}

/** Closes a gate with an answer that has been found to count. */
export function settle(gate: Gate, answer: Answer): Rule<Change> {
  const { gateId, kind, sha256, waiter } = gate;
  const { decision } = answer;
  const close: Rule<Change> = (change, { actor, now, keep }) => {
    const decided = { gateId, kind, sha256, decision, answer: keep(answer), by: who(actor), at: now, waiter };
    return accept(
      { ...change, gate: null, decided },
      [
        {
          type: "gate_decided",
          text: `The ${kind} gate: ${decision}`,
          data: { gateId, kind, sha256, decision },
        },
      ],
      waiter ? [{ kind: "wake", flowId: change.flowId, key: waiter.execution }] : [],
    );
  };
  return sequence(close, consequence(gate, answer));
}

function consequence(gate: Gate, { decision, feedback }: Answer): Rule<Change> {
  if (gate.kind === "plan") {
    if (decision === "approve") return sequence(recordApproval(gate), enter("ready"));
    if (decision === "reject") return cancel;
    return sequence(keepFeedback("planFeedback", feedback), enter("planning"));
  }
  if (gate.kind === "review") {
    if (decision === "approve") return enter("done");
    return sequence(keepFeedback("codeFeedback", feedback), enter("in_progress"));
  }
  return gate.kind === "escalation" ? enter("planning") : (change) => accept(change);
}

function recordApproval({ sha256, votes }: Gate): Rule<Change> {
  return (change, { now }) => accept({ ...change, approval: { sha256, by: votes, at: now } });
}

function keepFeedback(field: "planFeedback" | "codeFeedback", feedback: string | undefined): Rule<Change> {
  return (change, { keep }) => accept({ ...change, [field]: feedback ? keep(feedback) : null });
}
