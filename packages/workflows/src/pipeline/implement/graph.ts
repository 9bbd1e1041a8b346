import type { Graph } from "../../engine/graph.ts";
import { freshTally } from "../visit.ts";
import { deliver } from "./deliver.ts";
import { checkApproval, develop, fix, fixAfterQa, readDiff } from "./develop.ts";
import { type Implemented, type ImplementInput, type Memory, type Name, unbuilt } from "./node.ts";
import { qa, runChecks } from "./qa.ts";
import { finalVerdict, review, reviewQaFix } from "./review.ts";

export const implementGraph: Graph<Name, ImplementInput, Memory, Implemented> = {
  name: "implement",
  start: "check-approval",
  initial: ({ repos }) => ({
    ...freshTally,
    ...unbuilt(),
    approved: { plan: "", criteria: [], checks: [] },
    repos,
    edits: 0,
  }),
  nodes: {
    "check-approval": checkApproval,
    develop,
    "read-diff": readDiff,
    review,
    fix,
    "final-verdict": finalVerdict,
    "run-checks": runChecks,
    qa,
    "fix-after-qa": fixAfterQa,
    "review-qa-fix": reviewQaFix,
    deliver,
  },
};
