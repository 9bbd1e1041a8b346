import { z } from "zod";
import { hasRole } from "../access/actor.ts";
import { SluiceError } from "../error.ts";
import { accept, type Context, type Rule, sequence } from "../flow/rule.ts";
import { reopenIfChanged } from "../gate/open.ts";
import { Criteria, Prose } from "../operations/fields.ts";
import { type Change, ChangeState, type Criterion } from "./change.ts";
import { numberCriteria } from "./criteria.ts";
import { requireOpen } from "./lifecycle.ts";
import { move } from "./move.ts";
import { savePlan } from "./plan.ts";

export const ChangeUpdate = z.strictObject({
  currentState: ChangeState.optional(),
  implementationPlan: Prose.optional(),
  acceptanceCriteria: Criteria.optional(),
  agentSummary: Prose.optional(),
  testingInstructions: Prose.optional(),
});
export type ChangeUpdate = z.infer<typeof ChangeUpdate>;

/** Stored values that the update builds on. */
export interface UpdateFacts {
  criteria: Criterion[];
}

/** Saves the fields, then moves, so that stored fields and those of the same call count alike. */
export function updateChange(update: ChangeUpdate, facts: UpdateFacts): Rule<Change> {
  const { currentState, implementationPlan, acceptanceCriteria } = update;
  return (change, context) => {
    requireOpen(change);
    if (change.run) requirePlanEdit(change, update, context);

    const rules = [saveText("agentSummary", update), saveText("testingInstructions", update)];
    if (implementationPlan !== undefined) rules.push(savePlan(implementationPlan));
    if (acceptanceCriteria) rules.push(saveCriteria(acceptanceCriteria, facts.criteria));
    rules.push(reopenIfChanged);
    if (currentState && currentState !== change.state) rules.push(move(currentState));
    return sequence(...rules)(change, context);
  };
}

function requirePlanEdit(change: Change, update: ChangeUpdate, { actor }: Context): void {
  const onlyThePlan = Object.keys(update).every((field) => field === "implementationPlan");
  if (onlyThePlan && change.gate?.kind === "plan" && hasRole(actor, "member")) return;
  throw new SluiceError(
    "forbidden",
    "The pipeline drives this flow. A person may edit its plan at the plan gate; all else is read-only.",
  );
}

function saveText(field: "agentSummary" | "testingInstructions", update: ChangeUpdate): Rule<Change> {
  return (change, { keep }) => {
    const text = update[field] === undefined ? undefined : keep(update[field]);
    if (!text || text.sha256 === change[field]?.sha256) return accept(change);
    return accept({ ...change, [field]: text }, [
      { type: "updated", text: `Saved ${field}`, data: { field } },
    ]);
  };
}

function saveCriteria(texts: string[], current: Criterion[]): Rule<Change> {
  return (change, { keep }) => {
    const numbered = numberCriteria(texts, current, change.criteriaIssued);
    const criteria = keep(numbered.criteria);
    if (criteria.sha256 === change.criteria.sha256) return accept(change);
    return accept({ ...change, criteria, criteriaIssued: numbered.issued }, [
      { type: "updated", text: "Saved acceptanceCriteria", data: { field: "acceptanceCriteria" } },
    ]);
  };
}
