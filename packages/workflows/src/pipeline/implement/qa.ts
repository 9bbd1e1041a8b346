import type { RepoCheck } from "@sluice/core/job/check";
import type { ResultOf } from "@sluice/core/job/job";
import type { RepoState } from "@sluice/core/job/workspace";
import { withoutPatch } from "@sluice/core/job/workspace";
import { applicableChecks, notRun, outcomesOf } from "@sluice/core/pipeline/checks";
import { atOrAbove, blocker, type Finding, toFinding } from "@sluice/core/pipeline/finding";
import { verdictLine } from "@sluice/core/pipeline/progress";
import { type CheckOutcome, verify } from "@sluice/core/pipeline/verification";
import type { RoleResult } from "@sluice/model/roles/roles";
import { evidenceOf } from "@sluice/service/job/evidence";
import { ask } from "../ask.ts";
import { resultOrHalt, runJob } from "../visit.ts";
import { type Implement, node, planInputs } from "./node.ts";

const qaRuns = 2;

/** The workflow runs the approved checks itself, and tries each failing one on the base too. */
export const runChecks = node(["qa"], async (visit) => {
  const { approved, files, repos, qa } = visit.memory;
  const run = (qa?.runs ?? 0) + 1;
  const checks = applicableChecks(approved.checks, files);
  const outcomes = await checkPatch(visit, `checks-${run}`, checks, repos);

  const failing = checks.filter((_, index) => !outcomes[index]?.passed);
  const onBase = await checkBase(visit, `base-checks-${run}`, failing, repos.map(withoutPatch));
  visit.remember({
    checks: outcomes.map((outcome) =>
      outcome.passed ? outcome : { ...outcome, failsOnBase: !onBase.shift()?.passed },
    ),
  });
  return "qa";
});

/** A patch can break the set-up, which no resume would mend. It fails every check, and goes back to be fixed. */
async function checkPatch(
  visit: Implement,
  key: string,
  checks: RepoCheck[],
  repos: RepoState[],
): Promise<CheckOutcome[]> {
  if (checks.length === 0) return [];
  const result = await visit.need(visit.jobNeed(key, { kind: "checks", repos, checks }));
  if (result.kind === "failed" && result.cause === "setup") {
    return checks.map((check) => notRun(check, result.message));
  }
  return outcomesOf(checks, resultOrHalt<ResultOf<"checks">>(result), repos);
}

/** A set-up that fails here too is no fault of the patch, and halts the run. */
async function checkBase(
  visit: Implement,
  key: string,
  checks: RepoCheck[],
  repos: RepoState[],
): Promise<CheckOutcome[]> {
  if (checks.length === 0) return [];
  return outcomesOf(checks, await runJob(visit, key, { kind: "checks", repos, checks }), repos);
}

export const qa = node(["fix-after-qa", "qa", "deliver"], async (visit) => {
  const { checks, repos, diff, qa: first } = visit.memory;
  const runs = (first?.runs ?? 0) + 1;
  const inputs = {
    ...planInputs(visit),
    diff,
    "check-results": checks,
    "previous-run": first && { outcome: first.verification.reason, failures: first.failures },
  };
  const answer = await ask(visit, { key: `qa-${runs}`, role: "qa", inputs, repos });
  const result = answer && { ...answer, passed: isPass(answer) };

  const evidence = (await evidenceOf(visit.service, visit.change)).filter(
    ({ source }) => source === "runner",
  );
  const verification = verify(checks, result, evidence, repos);
  const failures = failuresOf(checks, result);
  visit.remember({ qa: { runs, verification, account: result?.report ?? null, failures } });

  if (verification.result === "verified" || verification.result === "no-checks") {
    visit.log(verdictLine("qa", verification.qaPassed ? "pass" : "skipped"));
    return "deliver";
  }
  visit.log(verdictLine(runs < qaRuns ? "qa first" : "qa", "fail"));
  if (runs === qaRuns) return "deliver";
  // With nothing to mend, the fault lay in QA's own answer.
  return failures.length > 0 ? "fix-after-qa" : "qa";
});

/** A pass may come with a minor remark. With anything worse it contradicts itself, and the failure counts. */
function isPass({ passed, failures }: RoleResult<"qa">): boolean {
  return passed && atOrAbove("major", failures.map(toFinding)).length === 0;
}

/** A QA failure blocks at every tier, whatever severity it was given. */
function failuresOf(checks: CheckOutcome[], result: RoleResult<"qa"> | null): Finding[] {
  const ofChecks = checks.filter(({ passed }) => !passed).map(checkFailure);
  if (!result || result.passed) return ofChecks;
  const reported = result.failures.map((failure) => toFinding({ ...failure, severity: "blocking" }));
  return [...ofChecks, ...(reported.length > 0 ? reported : [blocker(result.report)])];
}

function checkFailure(outcome: CheckOutcome): Finding {
  const { command, repo, exitCode, leftTreeIntact, failsOnBase, excerpt } = outcome;
  const ending = exitCode === null ? "did not finish" : `exited with ${exitCode}`;
  const notes = [
    `\`${command}\` in ${repo} ${ending}.`,
    !leftTreeIntact && "It changed a file that would be delivered, which a check must not do.",
    failsOnBase && "It also fails without the patch.",
  ];
  return blocker(`${notes.filter(Boolean).join(" ")}\n\n${excerpt}`);
}
