import { costOf } from "@sluice/core/budget/ledger";
import type { Finding } from "@sluice/core/pipeline/finding";
import { judgeRound, type Round, type Verdict } from "@sluice/core/pipeline/loop";
import { policies } from "@sluice/core/pipeline/policy";
import { type LoopName, loopStoppedLine, roundLine } from "@sluice/core/pipeline/progress";
import { ledgerOf } from "@sluice/service/budget/ledgers";
import type { Assignment } from "./assignment.ts";
import type { Step } from "./step.ts";

export type Reviewed = Pick<Round, "previous" | "reviewed" | "cap"> & { findings: Finding[] };

export function nextRound(previous: Verdict | null): string {
  return `round-${(previous?.round ?? 0) + 1}`;
}

/** Judges a round of a loop by the tier's floor, and logs it. */
export async function endRound<Input extends Assignment, Memory>(
  step: Step<Input, Memory>,
  loop: LoopName,
  round: Reviewed,
  shownCap: number = round.cap,
): Promise<Verdict> {
  const { floor } = policies[step.input.tier];
  const verdict = judgeRound({ ...round, floor, tokensLeft: await tokensLeft(step) });
  step.log(roundLine(loop, verdict, shownCap, floor));
  if (verdict.end === "breaker" || verdict.end === "token-guard")
    step.log(loopStoppedLine(loop, verdict.end));
  return verdict;
}

async function tokensLeft<Input, Memory>({ change, service }: Step<Input, Memory>): Promise<number | null> {
  const { capTokens } = change.budget;
  return capTokens === null
    ? null
    : capTokens - costOf(await ledgerOf(service.records, change.flowId)).tokens;
}
