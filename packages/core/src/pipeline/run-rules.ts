import type { Change } from "../change/change.ts";
import { setBudget } from "../change/lifecycle.ts";
import { progress } from "../flow/event.ts";
import { accept, type Rule, sequence } from "../flow/rule.ts";
import { treeOf } from "../job/workspace.ts";
import { type Delivery, testingInstructionsFor } from "./delivery.ts";
import type { Run } from "./run.ts";
import { defaultCapUsd, type Tier } from "./tier.ts";

export function runOf({ run }: Change): Run {
  if (!run) throw new Error("The pipeline was started on a flow that an outside agent drives");
  return run;
}

export function updateRun(fields: Partial<Run>): Rule<Change> {
  return (change) => accept({ ...change, run: { ...runOf(change), ...fields } });
}

export function logProgress(line: string): Rule<Change> {
  return (change) => accept(change, [progress(line)]);
}

export function countCalls(ended: number): Rule<Change> {
  return (change, context) => updateRun({ agentCalls: runOf(change).agentCalls + ended })(change, context);
}

/** The cap that a flow has at a tier. One that somebody chose stays as it is. */
export function capAt(tier: Tier, change: Change): number {
  const run = runOf(change);
  const { capUsd } = change.budget;
  const chosen = run.options.budgetGiven || capUsd !== defaultCapUsd[run.tier ?? "light"];
  return chosen ? capUsd : defaultCapUsd[tier];
}

export function setTier(tier: Tier): Rule<Change> {
  return (change, context) =>
    sequence(setBudget({ capUsd: capAt(tier, change) }), updateRun({ tier }))(change, context);
}

export function saveDocument(path: string, text: string): Rule<Change> {
  return (change, { keep }) => {
    const run = runOf(change);
    const documents = { ...run.documents, [path]: keep(text) };
    return accept({ ...change, run: { ...run, documents } }, [
      { type: "document_saved", text: `Saved ${path}`, data: { path } },
    ]);
  };
}

/** The review gate's hash covers the patch's trees. */
export function putUpForReview(delivery: Delivery): Rule<Change> {
  return (change, { keep }) => {
    const { repos, summary, files, verification } = delivery;
    const delivered: Change = {
      ...change,
      agentSummary: keep(summary),
      testingInstructions: keep(testingInstructionsFor(delivery)),
      filesChanged: keep([...new Set(files.map(({ path }) => path))]),
      trees: repos.map(treeOf),
      run: {
        ...runOf(change),
        milestone: "commit",
        work: repos,
        delivery: keep(delivery),
        verification: verification.result,
      },
    };
    return accept(delivered, [
      { type: "delivered", text: verification.reason, data: { result: verification.result } },
    ]);
  };
}
