import { z } from "zod";
import type { CommandRecord } from "../job/evidence.ts";
import { type RepoState, treeOf } from "../job/workspace.ts";

/** `failed-before` means that every check that fails also fails on the base. */
export const VerificationResult = z.enum(["verified", "failed", "failed-before", "no-checks"]);
export type VerificationResult = z.infer<typeof VerificationResult>;

/** One approved check, as the runner saw it. */
export const CheckOutcome = z.object({
  name: z.string(),
  repo: z.string(),
  command: z.string(),
  evidenceId: z.string().nullable(),
  exitCode: z.int().nullable(),
  passed: z.boolean(),
  /** False when the check changed a file that would be delivered, which fails it. */
  leftTreeIntact: z.boolean(),
  /** Null unless it failed and was tried on the base. */
  failsOnBase: z.boolean().nullable(),
  excerpt: z.string(),
});
export type CheckOutcome = z.infer<typeof CheckOutcome>;

export const Verification = z.object({
  result: VerificationResult,
  /** The checks passed, and the QA role passed the change on evidence that exists. */
  qaPassed: z.boolean(),
  /** Why, in one fixed sentence. */
  reason: z.string(),
  checks: z.array(CheckOutcome),
});
export type Verification = z.infer<typeof Verification>;

export interface QaClaim {
  passed: boolean;
  evidenceIds: string[];
}

type Seen = Pick<CommandRecord, "evidenceId" | "repo" | "tree">;

/** Whether a command started on exactly these files. */
export function ranOn(record: Seen, repos: RepoState[]): boolean {
  return repos.some((repo) => repo.base.name === record.repo && treeOf(repo) === record.tree);
}

/**
 * What may be said of a patch. `evidence` is what a runner recorded for the flow. The QA role can withhold
 * `verified`, and nothing it says can grant it.
 */
export function verify(
  checks: CheckOutcome[],
  qa: QaClaim | null,
  evidence: Seen[],
  repos: RepoState[],
): Verification {
  const not = (result: VerificationResult, reason: string): Verification => ({
    result,
    qaPassed: false,
    reason,
    checks,
  });
  const failing = checks.filter(({ passed }) => !passed);
  if (failing.length > 0) {
    const count = `${failing.length} of ${checks.length} checks failed`;
    return failing.every(({ failsOnBase }) => failsOnBase)
      ? not("failed-before", `${count}, and also failed before the change.`)
      : not("failed", `${count}.`);
  }
  if (qa?.passed === false) return not("failed", "QA found that the change does not do what was approved.");
  if (checks.length === 0) return not("no-checks", "No check covers this change. Name one in sluice.json.");
  if (qa === null) return not("failed", "The checks passed, but QA gave no result.");

  const fresh = new Set(
    evidence.filter((record) => ranOn(record, repos)).map(({ evidenceId }) => evidenceId),
  );
  if (qa.evidenceIds.length === 0 || !qa.evidenceIds.every((id) => fresh.has(id))) {
    return not(
      "failed",
      "The checks passed, but QA's pass does not rest on evidence from the delivered files.",
    );
  }
  return {
    result: "verified",
    qaPassed: true,
    reason: "Every check exited 0 on the delivered files.",
    checks,
  };
}
