import type { ChangeView, GateView } from "@sluice/core/change/view";
import { useState } from "react";

export interface Seen {
  /** The open gate asks for an approval of something that came after this person began to read. */
  isBehind: boolean;
  /** The version of the plan that they had in front of them before they caught up. */
  comparedWith: number | null;
  /** Whether what they were reading was replaced, and did not just arrive. */
  wasReplaced: boolean;
  catchUp(flow: ChangeView): void;
}

interface Reading {
  gate: GateView | null;
  planVersion: number | null;
  before: number | null;
}

/**
 * The page is live, so the plan under a person's thumb can be swapped. The service refuses a stale hash,
 * but the page would send the new one: so a new plan or patch must be asked for before it can be approved.
 */
export function useSeen({ gate, planVersion }: ChangeView): Seen {
  const [read, setRead] = useState<Reading>({ gate, planVersion, before: null });
  const approves = gate?.decisions.includes("approve") ?? false;
  return {
    isBehind: approves && (gate?.gateId !== read.gate?.gateId || gate?.sha256 !== read.gate?.sha256),
    comparedWith: read.before,
    wasReplaced: read.gate?.kind === gate?.kind,
    catchUp: (flow) =>
      setRead({
        gate: flow.gate,
        planVersion: flow.planVersion,
        before: read.planVersion === flow.planVersion ? null : read.planVersion,
      }),
  };
}
