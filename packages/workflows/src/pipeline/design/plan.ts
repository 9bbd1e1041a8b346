import { replaceCriteria } from "@sluice/core/change/criteria";
import { savePlan } from "@sluice/core/change/plan";
import { checksOfPlan } from "@sluice/core/pipeline/checks";
import { toFinding } from "@sluice/core/pipeline/finding";
import { isClean, unsettled } from "@sluice/core/pipeline/loop";
import { type PlanDraft, renderPlan } from "@sluice/core/pipeline/plan-text";
import { policies } from "@sluice/core/pipeline/policy";
import { gateLine } from "@sluice/core/pipeline/progress";
import { sidesOf } from "@sluice/core/pipeline/track";
import type { Halt } from "@sluice/core/workflow/halt";
import { ask, askAll } from "../ask.ts";
import { endRound } from "../rounds.ts";
import { type Design, node, problemInputs } from "./node.ts";
import { allSolutions, architectInputs, missingSides, noDesign, noDesignFor } from "./solve.ts";

const noPlan: Halt = { ...noDesign, reason: "the planner handed in no plan" };

/** The whole of a light design. One side's sketch is the plan, and two are merged into one. */
export const sketch = node(["write-plan", "review-plan"], async (step) => {
  const sides = sidesOf(step.input.track);
  const askings = sides.map((side) => ({
    side,
    key: `sketch/${side}`,
    role: "sketcher" as const,
    inputs: { ...architectInputs(step, side), checks: step.input.checks, previous: step.input.previousPlan },
  }));
  const sketches = (await askAll(step, askings)).flatMap(({ side, result }) =>
    result ? [{ side, result }] : [],
  );
  const [first] = sketches;
  if (!first) return { retryAfter: noDesign };
  if (sides.length === 1) return propose(step, first.result);

  const solutions = sketches.map(({ side, result }) => [
    side,
    { solution: renderPlan(result), decisions: result.decisions },
  ]);
  step.remember({ solutions: Object.fromEntries(solutions) });
  step.remember({ raised: missingSides(step).map(noDesignFor) });
  return "write-plan";
});

export const writePlan = node(["review-plan"], async (step) => {
  const { solutions, design, ux } = step.memory;
  const inputs = {
    ...problemInputs(step),
    solutions: allSolutions(step),
    "offered-decisions": Object.values(solutions).flatMap(({ decisions }) => decisions),
    "open-findings": [...(ux?.standing ?? []), ...(design?.standing ?? [])],
    "missing-tracks": missingSides(step),
    checks: step.input.checks,
    previous: step.input.previousPlan,
  };
  const draft = await ask(step, { key: "plan", role: "planner", inputs });
  return draft ? propose(step, draft) : { retryAfter: noPlan };
});

async function propose(step: Design, draft: PlanDraft): Promise<"review-plan"> {
  step.apply(
    savePlan(renderPlan(draft), checksOfPlan(step.input.checks, draft, step.input.unconfiguredRepos)),
    replaceCriteria(draft.acceptanceCriteria, await step.load(step.change.criteria)),
  );
  step.remember({ draft });
  return "review-plan";
}

export const reviewPlan = node(["end"], async (step) => {
  const { tier } = step.input;
  const { draft, ux, design, raised, uxSpec, mockup, solutions } = step.memory;
  const inputs = {
    ...problemInputs(step),
    solutions: allSolutions(step),
    plan: draft && renderPlan(draft),
    "acceptance-criteria": draft?.acceptanceCriteria,
    checks: step.change.plan?.checks,
  };
  const review = await ask(step, { key: "plan-review", role: "plan-reviewer", inputs });
  const round = {
    previous: null,
    reviewed: review !== null,
    findings: [...(review?.findings.map(toFinding) ?? []), ...raised],
    cap: 1,
  };
  const plan = await endRound(step, policies[tier].design === "sketch" ? "Design" : "Plan", round);

  const converged = [ux, design, plan].every((verdict) => verdict === null || isClean(verdict));
  const findings = [...unsettled(ux, "mock-up"), ...unsettled(design, "design"), ...unsettled(plan, "plan")];
  step.log(gateLine("design_review", converged ? "pass" : "fail"));
  const outcome = converged
    ? "Design converged."
    : `Design did not converge: ${findings.length} unsettled at or above ${policies[tier].floor}.`;
  const reviewedVersion = step.change.plan?.version ?? 0;
  return {
    end: {
      drafts: { uxSpec, mockup, solutions },
      decisions: [
        ...(draft?.decisions ?? []),
        ...Object.values(solutions).flatMap(({ decisions }) => decisions),
      ],
      detail: { tier, converged, outcome, end: (design ?? plan).end, findings, reviewedVersion },
    },
  };
});
