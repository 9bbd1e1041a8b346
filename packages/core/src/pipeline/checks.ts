import { coveredBy } from "../globs.ts";
import type { RepoCheck } from "../job/check.ts";
import type { ResultOf, Survey } from "../job/job.ts";
import type { ChangedFile, RepoState } from "../job/workspace.ts";
import type { TriageReport } from "./facts.ts";
import { workspacePath } from "./path.ts";
import type { PlanDraft } from "./plan-text.ts";
import { configuresChecks, isTest } from "./surface.ts";
import { type CheckOutcome, ranOn } from "./verification.ts";

/** A repository's own `sluice.json` wins over the commands that triage found. */
export function proposedChecks(surveys: Survey[], report: TriageReport | null): RepoCheck[] {
  return surveys.flatMap(({ repo, checks }, index) => {
    const found = index === 0 ? report?.checks : report?.secondRepoChecks;
    const inferred = (["build", "test"] as const).map((name) => ({
      repo,
      name,
      run: found?.[name]?.trim() ?? "",
    }));
    return checks ?? inferred.filter(({ run }) => run !== "");
  });
}

/** An architect may mend checks that triage guessed, for the approver to see. Those of `sluice.json` stay. */
export function checksOfPlan(
  current: RepoCheck[],
  { replacementChecks }: PlanDraft,
  unconfiguredRepos: string[],
): RepoCheck[] {
  return [
    ...current.filter(({ repo }) => !unconfiguredRepos.includes(repo)),
    ...unconfiguredRepos.flatMap((repo, index) => {
      const isFor = ({ repo: named = "" }): boolean => named === repo || (index === 0 && named === "");
      const offered = replacementChecks?.filter(isFor).map(({ name, run }) => ({ repo, name, run })) ?? [];
      return offered.length > 0 ? offered : current.filter((check) => check.repo === repo);
    }),
  ];
}

export function applicableChecks(checks: RepoCheck[], files: ChangedFile[]): RepoCheck[] {
  return checks.filter(({ repo, paths }) => {
    const changed = files.filter((file) => file.repo === repo).map(({ path }) => path);
    return paths ? changed.some(coveredBy(paths)) : changed.length > 0;
  });
}

/** A check passes only if a runner saw it exit 0 on exactly these files, and leave them as they were. */
export function outcomesOf(checks: RepoCheck[], job: ResultOf<"checks">, repos: RepoState[]): CheckOutcome[] {
  return checks.map(({ name, repo, run }, index) => {
    const { evidenceId = null, excerpt = "", leftTreeIntact = true } = job.outcomes[index] ?? {};
    const record = job.evidence.find((seen) => seen.evidenceId === evidenceId && seen.repo === repo);
    const exitCode = record?.exitCode ?? null;
    const passed = record?.exitCode === 0 && leftTreeIntact && ranOn(record, repos);
    return {
      name,
      repo,
      command: run,
      evidenceId,
      exitCode,
      passed,
      leftTreeIntact,
      failsOnBase: null,
      excerpt,
    };
  });
}

export function notRun({ name, repo, run }: RepoCheck, why: string): CheckOutcome {
  const unseen = { evidenceId: null, exitCode: null, failsOnBase: null };
  return { name, repo, command: run, ...unseen, passed: false, leftTreeIntact: true, excerpt: why };
}

/** Edited or deleted tests, and any change to how the checks run. A new test only adds to what is checked. */
export function checkEdits(files: ChangedFile[], checks: RepoCheck[], repoCount: number): string[] {
  const named = new Set(
    checks.flatMap(({ run }) => run.split(/[\s;&|"']+/).map((word) => word.replace(/^\.\//, ""))),
  );
  return files
    .filter(
      ({ path, change }) => configuresChecks(path) || named.has(path) || (isTest(path) && change !== "added"),
    )
    .map((file) => workspacePath(file, repoCount));
}
