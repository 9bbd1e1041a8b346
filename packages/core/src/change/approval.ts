import type { Digest } from "../flow/rule.ts";
import type { Change } from "./change.ts";

export function planHash({ plan, criteria }: Change, digest: Digest): string {
  return digest({ plan: plan?.text.sha256, checks: plan?.checks, criteria: criteria.sha256 });
}

export function reviewHash(change: Change, digest: Digest): string {
  // An agent's work is read at these. A pipeline's is its trees, and its pull request is opened while the gate waits.
  const place = change.run ? null : [change.branchName, change.prUrl ?? change.prNumber];
  return digest({
    summary: change.agentSummary?.sha256,
    testing: change.testingInstructions?.sha256,
    commits: change.commits?.sha256,
    files: change.filesChanged?.sha256,
    trees: change.trees,
    ...(place?.some(Boolean) && { place }),
  });
}

/** The approved hash, if the plan as stored at this moment is the one that was approved. */
export function approvedHash(change: Change, digest: Digest): string | null {
  const { approval, state } = change;
  const underWay = state === "ready" || state === "in_progress" || state === "review";
  return underWay && approval?.sha256 === planHash(change, digest) ? approval.sha256 : null;
}
