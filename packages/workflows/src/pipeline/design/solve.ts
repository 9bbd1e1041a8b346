import { documentPaths } from "@sluice/core/pipeline/documents";
import { blocker, type Finding, findingsFor, toFinding } from "@sluice/core/pipeline/finding";
import { policies } from "@sluice/core/pipeline/policy";
import { saveDocument } from "@sluice/core/pipeline/run-rules";
import { riskierSide, type Side, sidesOf } from "@sluice/core/pipeline/track";
import type { Halt } from "@sluice/core/workflow/halt";
import type { Inputs } from "@sluice/model/roles/call-spec";
import type { Solution } from "@sluice/model/roles/design";
import { ask, askAll } from "../ask.ts";
import { trackInputs } from "../assignment.ts";
import { endRound, nextRound } from "../rounds.ts";
import { bundle, type Design, node, problemInputs, solutionText, triageInputs } from "./node.ts";

const lenses = ["proven", "minimal", "unconventional"];

export const noDesign: Halt = {
  haltedBy: "no-plan",
  reason: "no architect handed in a design",
  detail: "The calls' transcripts say why. Resume to ask again.",
};

export const explore = node(["solve"], async (step) => {
  const inputs = architectInputs(step, leadingSide(step));
  const replies = await askAll(
    step,
    lenses.map((lens) => ({
      lens,
      key: `explore/${lens}`,
      role: "explorer" as const,
      inputs: { ...inputs, lens },
    })),
  );
  const candidates = replies.flatMap(({ lens, result }) => (result ? [[lens, result.candidate]] : []));
  step.remember({ candidates: Object.fromEntries(candidates) });
  return "solve";
});

/** After the first round, only a side that has findings to answer is designed again. */
export const solve = node(["compare-proposal", "review-design"], async (step) => {
  const { design } = step.memory;
  const sides = sidesOf(step.input.track);
  const askings = sides
    .map((side) => ({ side, findings: findingsFor(side, sides, design?.standing ?? []) }))
    .filter(({ findings }) => design === null || findings.length > 0)
    .map(({ side, findings }) => ({
      side,
      key: `${nextRound(design)}/${side}`,
      role: isExplored(step, side) ? ("synthesizer" as const) : ("architect" as const),
      inputs: solverInputs(step, side, findings),
    }));
  for (const { side, result } of await askAll(step, askings)) keepSolution(step, side, result);

  if (solvedSides(step).length === 0) return { retryAfter: noDesign };
  return uncomparedSides(step).length > 0 ? "compare-proposal" : "review-design";
});

/** The first time that the owner's proposal meets a design. The synthesizer makes its own comparison. */
export const compareProposal = node(["review-design"], async (step) => {
  const { problem, proposal } = step.input;
  const askings = uncomparedSides(step).map((side) => ({
    side,
    key: `proposal/${side}`,
    role: "proposal-judge" as const,
    inputs: { problem, track: side, solution: solutionText(step.memory, side), "owner-proposal": proposal },
  }));
  for (const { side, result } of await askAll(step, askings)) {
    step.remember({ comparisons: { ...step.memory.comparisons, [side]: result?.comparison ?? null } });
    step.apply(saveDocument(documentPaths.solution(side), solutionText(step.memory, side)));
    if (!result?.ownerWins) continue;
    const finding = betterWay(
      `The owner's proposal scored higher: ${proposal}\n\n${result.comparison}`,
      side,
    );
    step.remember({ raised: [...step.memory.raised, finding] });
  }
  return "review-design";
});

export const reviewDesign = node(["switch-candidate", "solve", "write-plan"], async (step) => {
  const { design: previous, raised, alternative } = step.memory;
  const policy = policies[step.input.tier];
  const key = `${nextRound(previous)}/${alternative ? "review-after-switch" : "review"}`;
  const inputs = {
    ...problemInputs(step),
    solutions: allSolutions(step),
    "previous-findings": previous?.standing,
  };
  const review = await ask(step, { key, role: "design-reviewer", inputs });

  const better = review?.betterAlternative?.trim();
  if (better && policy.design === "explore" && alternative === null) {
    step.remember({ alternative: better });
    return "switch-candidate";
  }

  const findings = [
    ...(review?.findings.map(toFinding) ?? []),
    ...(better ? [betterWay(`There is a better alternative: ${better}`, null)] : []),
    ...raised,
    ...missingSides(step).map(noDesignFor),
  ];
  const design = await endRound(step, "Design", {
    previous,
    reviewed: review !== null,
    findings,
    cap: policy.designRounds,
  });
  step.remember({ design, raised: [] });
  return design.end ? "write-plan" : "solve";
});

/** Happens once at most, and uses up no round. */
export const switchCandidate = node(["review-design"], async (step) => {
  const side = leadingSide(step);
  const inputs = { ...solverInputs(step, side, []), "switch-to": step.memory.alternative };
  keepSolution(step, side, await ask(step, { key: "switch", role: "synthesizer", inputs }));
  return "review-design";
});

export function architectInputs(step: Design, side: Side): Inputs {
  return { ...problemInputs(step), ...triageInputs(step), ...trackInputs(step.input, side) };
}

export function allSolutions(step: Design, sides: Side[] = solvedSides(step)): string {
  return bundle(sides.map((side) => [`Design of the ${side}`, solutionText(step.memory, side)]));
}

export function missingSides({ input, memory }: Design): Side[] {
  return sidesOf(input.track).filter((side) => !memory.solutions[side]);
}

export function noDesignFor(side: Side): Finding {
  return blocker(`No design came back for the ${side}.`, side);
}

function solverInputs(step: Design, side: Side, findings: Finding[]): Inputs {
  const { solutions, candidates } = step.memory;
  const previous = solutions[side] ?? step.input.earlier.solutions[side];
  // An architect who has yet to design must not learn of the proposal from the other side's comparison.
  const others = solutions[side] ? solvedSides(step).filter((other) => other !== side) : [];
  return {
    ...architectInputs(step, side),
    ...(isExplored(step, side) && {
      candidates: bundle(Object.entries(candidates)),
      "owner-proposal": step.input.proposal,
    }),
    "other-track": allSolutions(step, others),
    previous: previous?.solution,
    findings,
  };
}

function keepSolution(step: Design, side: Side, solution: Solution | null): void {
  if (!solution) return;
  step.remember({ solutions: { ...step.memory.solutions, [side]: solution } });
  step.apply(saveDocument(documentPaths.solution(side), solutionText(step.memory, side)));
}

function betterWay(problem: string, track: Side | null): Finding {
  return {
    severity: "major",
    track,
    location: null,
    problem,
    fix: "Adopt it, or say why the design is better.",
  };
}

function leadingSide({ input }: Design): Side {
  return riskierSide(input.track, input.report?.riskPaths ?? []);
}

function isExplored(step: Design, side: Side): boolean {
  return policies[step.input.tier].design === "explore" && side === leadingSide(step);
}

function solvedSides({ input, memory }: Design): Side[] {
  return sidesOf(input.track).filter((side) => memory.solutions[side]);
}

function uncomparedSides(step: Design): Side[] {
  if (!step.input.proposal) return [];
  return solvedSides(step).filter((side) => !isExplored(step, side) && !(side in step.memory.comparisons));
}
