import { costOf, emptyLedger } from "@sluice/core/budget/ledger";
import { presenceNow } from "@sluice/core/change/agent-status";
import type { Change } from "@sluice/core/change/change";
import { guidanceFor } from "@sluice/core/change/guidance";
import { policyFor } from "@sluice/core/change/policy";
import type { ChangeHeader, ChangeView, GateView } from "@sluice/core/change/view";
import { displayId } from "@sluice/core/flow/flow-base";
import { decisionsAt, type Gate, isSelfApproved } from "@sluice/core/gate/gate";
import { viewRun } from "@sluice/core/pipeline/run-view";
import type { Settings } from "@sluice/core/settings/settings";
import type { Stored } from "@sluice/core/stored/stored";
import { isoTime } from "@sluice/core/time";
import { currentLedger } from "../budget/ledgers.ts";
import type { Service } from "../service.ts";
import { settingsOf } from "../settings/settings.ts";
import { loadFacts } from "./facts.ts";

export function headerOf(change: Change, now: number): ChangeHeader {
  const { flowId, kind, revision, state, summary, requester, gate, run } = change;
  const agent = presenceNow(change.agent, now);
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
    agentStatus: agent.status,
    agentMessage: agent.message,
    branchName: change.branchName,
    haltedBy: run?.halt?.haltedBy ?? null,
    queued: run?.ticket !== undefined,
  };
}

export async function viewChange(service: Service, change: Change, known?: Settings): Promise<ChangeView> {
  const { gate, plan, approval, decided, run } = change;
  const settings = known ?? (await settingsOf(service, change.project));
  const load = service.values.loader(change.project);
  const loadAny = <T>(ref: Stored<T> | null | undefined): Promise<T> | null => (ref ? load(ref) : null);
  const [
    facts,
    description,
    planText,
    agentSummary,
    testingInstructions,
    planFeedback,
    codeFeedback,
    detail,
    answer,
    ledger,
  ] = await Promise.all([
    loadFacts(change, { service, load, settings }),
    loadAny(change.description),
    loadAny(plan?.text),
    loadAny(change.agentSummary),
    loadAny(change.testingInstructions),
    loadAny(change.planFeedback),
    loadAny(change.codeFeedback),
    loadAny(gate?.detail),
    loadAny(decided?.answer),
    run ? currentLedger(service, change.flowId) : emptyLedger,
  ]);
  return {
    ...headerOf(change, service.now()),
    gate: gate && viewGate(change, gate, detail, settings),
    ...guidanceFor(change, facts, settings),
    description,
    acceptanceCriteria: facts.criteria,
    implementationPlan: planText,
    planVersion: plan?.version ?? null,
    checks: plan?.checks ?? [],
    approval: approval && {
      ...approval,
      at: isoTime(approval.at),
      selfApproved: approval.by.some(({ kind }) => kind === "agent"),
    },
    lastDecision: decided && {
      gateId: decided.gateId,
      kind: decided.kind,
      decision: decided.decision,
      feedback: answer?.feedback ?? null,
      by: decided.by,
      at: isoTime(decided.at),
      selfApproved: isSelfApproved(decided),
    },
    agentSummary,
    testingInstructions,
    prUrl: change.prUrl,
    prNumber: change.prNumber,
    prState: change.prState,
    commits: facts.commits,
    filesChanged: facts.filesChanged,
    trees: change.trees,
    testStrategy: facts.testStrategy || null,
    acVerification: facts.acVerification,
    planReconciliation: change.perAcStatus && { perAcStatus: facts.perAcStatus },
    tasks: facts.tasks,
    findings: facts.findings,
    planFeedback,
    codeFeedback,
    budget: change.budget,
    cost: costOf(ledger),
    run: viewRun(change),
  };
}

function viewGate(change: Change, gate: Gate, detail: unknown, settings: Settings): GateView {
  const { gateId, kind, sha256, votes, reapproval } = gate;
  const decisions = decisionsAt(gate);
  return {
    gateId,
    kind,
    sha256,
    openedAt: isoTime(gate.openedAt),
    decisions,
    votes,
    votesNeeded: decisions.includes("approve") ? settings.approvals.needed : 1,
    policy: policyFor(change, kind === "review" ? "done" : "ready", settings),
    reapproval,
    detail,
  };
}
