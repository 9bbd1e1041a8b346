import type { Rule } from "../flow/rule.ts";
import { accept } from "../flow/rule.ts";
import type { Change, Criterion } from "./change.ts";

/** An id stays with its text when the list is edited, so that evidence never moves to another criterion. */
export function numberCriteria(
  texts: string[],
  current: Criterion[],
  issuedBefore: number,
): { criteria: Criterion[]; issued: number } {
  const known = new Map(current.map(({ id, text }) => [text, id]));
  let issued = issuedBefore;
  const criteria = [...new Set(texts)].map((text) => ({ id: known.get(text) ?? `AC-${++issued}`, text }));
  return { criteria, issued };
}

export function replaceCriteria(texts: string[], current: Criterion[]): Rule<Change> {
  return (change, { keep }) => {
    const { criteria, issued } = numberCriteria(texts, current, change.criteriaIssued);
    return accept({ ...change, criteria: keep(criteria), criteriaIssued: issued });
  };
}
