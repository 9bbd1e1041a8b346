import { planHash, reviewHash } from "../change/approval.ts";
import type { Change } from "../change/change.ts";
import { enter } from "../change/state.ts";
import { accept, type Digest, type Rule, sequence } from "../flow/rule.ts";
import type { Gate } from "./gate.ts";

export type GateSpec = Pick<Gate, "kind" | "detail" | "waiter">;

export function coveredHash(change: Change, { kind, detail }: GateSpec, digest: Digest): string {
  if (kind === "plan") return planHash(change, digest);
  if (kind === "review") return reviewHash(change, digest);
  return digest({ kind, detail: detail?.sha256 });
}

/** Opens a gate in place of any that is open. The plan and review gates are states of the change too. */
export function openGate(spec: GateSpec): Rule<Change> {
  const { kind, detail, waiter } = spec;
  const open: Rule<Change> = (change, { now, digest }) => {
    const gatesOpened = change.gatesOpened + 1;
    const gateId = `gate-${gatesOpened}`;
    const sha256 = coveredHash(change, spec, digest);
    const gate: Gate = { gateId, kind, sha256, openedAt: now, detail, votes: [], waiter };
    return accept({ ...change, gate, gatesOpened }, [
      { type: "gate_opened", text: `Waiting at the ${kind} gate`, data: { gateId, kind, sha256 } },
    ]);
  };
  if (kind === "plan") return sequence(enter("approval"), open);
  if (kind === "review") return sequence(enter("review"), open);
  return open;
}

/** Follows every edit: no gate, vote or approval outlives a change to what it covers. */
export const reopenIfChanged: Rule<Change> = (change, context) => {
  const { approval, gate } = change;
  if (approval && approval.sha256 !== planHash(change, context.digest)) {
    return openGate({ kind: "plan", detail: null, waiter: null })(change, context);
  }
  if (gate && gate.sha256 !== coveredHash(change, gate, context.digest))
    return openGate(gate)(change, context);
  return accept(change);
};
