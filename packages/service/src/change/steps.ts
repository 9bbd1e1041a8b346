import type { Change } from "@sluice/core/change/change";
import { advance } from "@sluice/core/change/move";
import { accept, type Context, type Outcome, type Rule, sequence } from "@sluice/core/flow/rule";
import { readingOwnValues } from "../record/values.ts";
import type { Service } from "../service.ts";
import { loadFacts, type Reader } from "./facts.ts";

/** Loads what a rule needs of the change as the steps before it have left it. */
export type Step = (change: Change, reader: Reader) => Rule<Change> | Promise<Rule<Change>>;

/** Applies steps as one decision: one revision, or one refusal. */
export async function takeSteps(
  service: Service,
  change: Change,
  outer: Context,
  steps: Step[],
): Promise<Outcome<Change>> {
  const { keep, load } = readingOwnValues(outer.keep, service.values.loader(change.project));
  const context = { ...outer, keep };
  const reader = { service, load, settings: context.settings };
  let outcome = accept(change);
  for (const step of steps) {
    const soFar = outcome;
    outcome = sequence(() => soFar, await step(soFar.state, reader))(change, context);
  }
  return outcome;
}

export const makeAutoMoves: Step = async (change, reader) =>
  Object.values(reader.settings.policies).includes("auto")
    ? advance(await loadFacts(change, reader))
    : sequence();
