import { accept, type Rule, sequence } from "../flow/rule.ts";
import { reopenIfChanged } from "../gate/open.ts";
import { presenceAfter } from "./agent-status.ts";
import type { Change } from "./change.ts";

/** Notes the tree that an agent's command ran on. Evidence from any other is stale from here on. */
export function showTree(tree: string, text: string): Rule<Change> {
  const note: Rule<Change> = (change, { now }) =>
    accept({ ...change, trees: [tree], agent: presenceAfter("gaveEvidence", now) }, [
      { type: "evidence", text, data: { tree } },
    ]);
  return sequence(note, reopenIfChanged);
}
