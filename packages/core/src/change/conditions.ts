import { openFindings } from "../decision/findings.ts";
import type { Failure } from "../error.ts";
import type { Settings } from "../settings/settings.ts";
import type { Change, ChangeState } from "./change.ts";
import type { Facts } from "./facts.ts";
import { unmetDemands } from "./strictness.ts";

/** Everything that the change lacks to enter a state, whoever asks. */
export function unmetFor(to: ChangeState, change: Change, facts: Facts, settings: Settings): Failure[] {
  const need = (field: string, value: unknown): Failure[] =>
    value ? [] : [{ code: "missing_field", message: `Give \`${field}\` to enter ${to}.` }];

  switch (to) {
    case "approval": {
      const needsCriteria = settings.strictness.planRequired === 5 && !change.run;
      return [
        ...need("implementationPlan", change.plan),
        ...(needsCriteria ? need("acceptanceCriteria", facts.criteria.length) : []),
      ];
    }
    case "review":
      return [
        ...need("agentSummary", change.agentSummary),
        ...need("testingInstructions", change.testingInstructions),
        ...unmetDemands(change, facts, settings).failures,
      ];
    case "done":
      return [
        // A new tree can be shown at the gate, and then the evidence that opened it no longer holds.
        ...unmetDemands(change, facts, settings).failures.filter(({ code }) => code === "no_runner_evidence"),
        ...(settings.gitEnabled && !change.run ? need("filesChanged", facts.filesChanged) : []),
        ...(settings.gitEnabled ? openFindings(facts.findings) : []),
      ];
    default:
      return [];
  }
}
