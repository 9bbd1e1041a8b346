import { z } from "zod";
import { type Failure, SluiceError } from "../error.ts";
import { accept, type Rule, sequence } from "../flow/rule.ts";
import { limits } from "../limits.ts";
import { Criteria, Prose } from "../operations/fields.ts";
import type { Stored } from "../stored/stored.ts";
import { someOf } from "../text.ts";
import { presenceAfter, type Sign } from "./agent-status.ts";
import type { Change, Criterion } from "./change.ts";
import { replaceCriteria } from "./criteria.ts";
import type { Lists } from "./facts.ts";
import { savePlan } from "./plan.ts";
import {
  Commit,
  FilesChanged,
  GivenVerification,
  latestPerCriterion,
  PrState,
  Reconciliation,
  verificationsIn,
  withoutRepeats,
} from "./report.ts";

/** The fields of an update that are kept on the change. */
export const ChangeFields = z
  .strictObject({
    implementationPlan: Prose.describe("Markdown"),
    acceptanceCriteria: Criteria.describe("Replaces the list. Shown back as AC-1, AC-2"),
    agentSummary: Prose.describe("What you changed"),
    testingInstructions: Prose.describe("What to test, expected behavior, edge cases"),
    branchName: z.string().trim().min(1).max(255),
    commits: z.array(Commit).max(limits.commits).describe("Appended"),
    filesChanged: FilesChanged.describe("Every repo-relative path"),
    prUrl: z.url({ protocol: /^https?$/ }).max(2000),
    prNumber: z.int().positive(),
    prState: PrState,
    testStrategy: Prose,
    acVerification: z.array(GivenVerification).max(2 * limits.criteria),
    planReconciliation: Reconciliation,
  })
  .partial();
export type ChangeFields = z.infer<typeof ChangeFields>;

/** A field that is sent as it stands changes nothing. */
export function saveFields(fields: ChangeFields, lists: Lists): Rule<Change> {
  const { implementationPlan, acceptanceCriteria, commits, acVerification, planReconciliation } = fields;
  const rules: Rule<Change>[] = [];
  if (acceptanceCriteria) rules.push(saveCriteria(acceptanceCriteria, lists.criteria));
  if (implementationPlan) rules.push(withPresence("savedPlan", savePlan(implementationPlan)));
  if (fields.agentSummary) {
    rules.push(withPresence("savedSummary", saveStored("agentSummary", fields.agentSummary)));
  }
  if (fields.testingInstructions) rules.push(saveStored("testingInstructions", fields.testingInstructions));
  for (const field of ["branchName", "prUrl", "prNumber", "prState"] as const) {
    if (fields[field]) rules.push(savePlain(field, fields[field]));
  }
  if (commits?.length) rules.push(saveStored("commits", appended(lists.commits, commits)));
  if (fields.filesChanged) rules.push(saveStored("filesChanged", [...new Set(fields.filesChanged)]));
  if (fields.testStrategy) {
    rules.push(withPresence("gaveEvidence", saveStored("testStrategy", fields.testStrategy)));
  }
  if (acVerification?.length) {
    const all = latestPerCriterion([...lists.acVerification, ...verificationsIn(acVerification)]);
    rules.push(withPresence("gaveEvidence", saveStored("acVerification", all)));
  }
  if (planReconciliation) {
    const all = latestPerCriterion([...lists.perAcStatus, ...planReconciliation.perAcStatus]);
    rules.push(withPresence("gaveEvidence", saveStored("perAcStatus", all)));
  }
  return sequence(...rules);
}

/** Whether saving these fields builds on the change's lists. */
export function buildsOnLists(fields: ChangeFields): boolean {
  return Boolean(
    fields.acceptanceCriteria ?? fields.commits ?? fields.acVerification ?? fields.planReconciliation,
  );
}

/** Evidence for a criterion that is not there is a slip that would otherwise pass unseen. */
export function strayEvidence(fields: ChangeFields, criteria: Criterion[]): Failure[] {
  const ids = criteria.map(({ id }) => id);
  const planned = fields.planReconciliation?.perAcStatus.filter(({ status }) => status !== "extra") ?? [];
  const named = new Set([...(fields.acVerification ?? []), ...planned].map(({ acId }) => acId));
  const stray = [...named.difference(new Set(ids))];
  if (stray.length === 0) return [];
  const cure = ids.length > 0 ? `Its criteria are ${someOf(ids)}.` : "It has no `acceptanceCriteria`.";
  return [{ code: "unknown_criterion", message: `This flow has no criterion ${someOf(stray)}. ${cure}` }];
}

function appended(known: Commit[], more: Commit[]): Commit[] {
  const all = withoutRepeats([...known, ...more]);
  if (all.length <= limits.commits) return all;
  throw new SluiceError(
    "too_large",
    `That makes ${all.length} commits, over a flow's limit of ${limits.commits}.`,
  );
}

/** The agent counts as seen at this work only if the rule changed something. */
function withPresence(sign: Sign, rule: Rule<Change>): Rule<Change> {
  return (change, context) => {
    const outcome = rule(change, context);
    if (outcome.state === change) return outcome;
    return { ...outcome, state: { ...outcome.state, agent: presenceAfter(sign, context.now) } };
  };
}

/** Fields that hold an agent's evidence, with the name under which it sent each. */
const reportedAs: Partial<Record<keyof Change, string>> = {
  testStrategy: "testStrategy",
  acVerification: "acVerification",
  perAcStatus: "planReconciliation",
};

function savePlain<Field extends keyof Change>(field: Field, value: Change[Field]): Rule<Change> {
  return (change, { now }) => {
    if (change[field] === value) return accept(change);
    const reported = reportedAs[field];
    const text = reported ? `Reported ${reported}` : `Saved ${field}`;
    return accept({ ...change, [field]: value, agent: { ...change.agent, at: now } }, [
      { type: "updated", text, data: { field: reported ?? field } },
    ]);
  };
}

type StoredField = {
  [Field in keyof Change]: Change[Field] extends Stored<unknown> | null ? Field : never;
}[keyof Change];

function saveStored<Field extends StoredField>(
  field: Field,
  value: NonNullable<NonNullable<Change[Field]>["value"]>,
): Rule<Change> {
  return (change, context) => {
    const kept = context.keep(value);
    if (kept.sha256 === change[field]?.sha256) return accept(change);
    return savePlain(field, kept as Change[Field])(change, context);
  };
}

function saveCriteria(texts: string[], current: Criterion[]): Rule<Change> {
  return (change, context) => {
    const { state } = replaceCriteria(texts, current)(change, context);
    if (state.criteria.sha256 === change.criteria.sha256) return accept(change);
    return accept(state, [
      { type: "updated", text: "Saved acceptanceCriteria", data: { field: "acceptanceCriteria" } },
    ]);
  };
}
