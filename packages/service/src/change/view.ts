import { costOf, emptyLedger } from "@sluice/core/budget/ledger";
import type { Change } from "@sluice/core/change/change";
import type { ChangeHeader, ChangeView } from "@sluice/core/change/view";
import { displayId } from "@sluice/core/flow/flow-base";
import { decisionsAt } from "@sluice/core/gate/gate";
import { viewRun } from "@sluice/core/pipeline/run-view";
import type { Stored } from "@sluice/core/stored/stored";
import { currentLedger } from "../budget/ledgers.ts";
import type { Service } from "../service.ts";

export const isoTime = (time: number): string => new Date(time).toISOString();

export function headerOf(change: Change): ChangeHeader {
  const { flowId, kind, revision, state, summary, requester, gate, run } = change;
  return {
    flowId,
    displayId: displayId(change),
    kind,
    revision,
    state,
    summary,
    drivenBy: run ? "pipeline" : "agent",
    requester,
    createdAt: isoTime(change.createdAt),
    updatedAt: isoTime(change.updatedAt),
    gate: gate && {
      gateId: gate.gateId,
      kind: gate.kind,
      sha256: gate.sha256,
      openedAt: isoTime(gate.openedAt),
    },
    haltedBy: run?.halt?.haltedBy ?? null,
    queued: run?.ticket !== undefined,
  };
}

export async function viewChange(service: Service, change: Change): Promise<ChangeView> {
  const { gate, plan, approval, run } = change;
  const load = service.values.loader(change.project);
  const loadAny = <T>(ref: Stored<T> | null | undefined): Promise<T> | null => (ref ? load(ref) : null);
  const [
    description,
    criteria,
    planText,
    agentSummary,
    testingInstructions,
    planFeedback,
    codeFeedback,
    detail,
    ledger,
  ] = await Promise.all([
    loadAny(change.description),
    load(change.criteria),
    loadAny(plan?.text),
    loadAny(change.agentSummary),
    loadAny(change.testingInstructions),
    loadAny(change.planFeedback),
    loadAny(change.codeFeedback),
    loadAny(gate?.detail),
    run ? currentLedger(service, change.flowId) : emptyLedger,
  ]);
  const header = headerOf(change);
  return {
    ...header,
    gate: gate && header.gate && { ...header.gate, decisions: decisionsAt(gate), votes: gate.votes, detail },
    description,
    acceptanceCriteria: criteria,
    implementationPlan: planText,
    planVersion: plan?.version ?? null,
    checks: plan?.checks ?? [],
    approval: approval && { ...approval, at: isoTime(approval.at) },
    agentSummary,
    testingInstructions,
    planFeedback,
    codeFeedback,
    budget: change.budget,
    cost: costOf(ledger),
    run: viewRun(change),
  };
}
