import type { Digest } from "../flow/rule.ts";
import type { Change } from "./change.ts";

export function planHash({ plan, criteria }: Change, digest: Digest): string {
  return digest({ plan: plan?.text.sha256, checks: plan?.checks, criteria: criteria.sha256 });
}

export function reviewHash({ agentSummary, testingInstructions, trees }: Change, digest: Digest): string {
  return digest({ summary: agentSummary?.sha256, testing: testingInstructions?.sha256, trees });
}

/** The approved hash, if the plan as stored at this moment is the one that was approved. */
export function approvedHash(change: Change, digest: Digest): string | null {
  const { approval, state } = change;
  const underWay = state === "ready" || state === "in_progress" || state === "review";
  return underWay && approval?.sha256 === planHash(change, digest) ? approval.sha256 : null;
}
