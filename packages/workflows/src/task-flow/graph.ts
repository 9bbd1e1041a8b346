import { isBeingJudged } from "@sluice/core/task-flow/step";
import { taskStepGraph } from "@sluice/core/task-flow/task-flow";
import type { Graph } from "../engine/graph.ts";
import { judge } from "./judge.ts";
import { assignedTo } from "./visit.ts";
import { work } from "./work.ts";

/** One attempt at a step, or one hearing of its result. The execution's key says which. */
export const taskStep: Graph<"step", null, null, null> = {
  name: taskStepGraph,
  start: "step",
  initial: () => null,
  nodes: {
    step: {
      next: ["end"],
      async decide(visit) {
        const assigned = await assignedTo(visit);
        return isBeingJudged(assigned.step) ? judge(visit, assigned) : work(visit, assigned);
      },
    },
  },
};
