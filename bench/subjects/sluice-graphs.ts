// Takes the place of the list of graphs in the bundle: the pipeline's becomes the workload's, and all else is as shipped.
import { enter } from "@sluice/core/change/state";
import { sequence } from "@sluice/core/flow/rule";
import { logProgress } from "@sluice/core/pipeline/run-rules";
import { pipelineGraph } from "@sluice/core/pipeline/start";
import { asChange } from "@sluice/service/change/changes";
import type { Graph, Node } from "@sluice/workflows/engine/graph";
import { gate } from "@sluice/workflows/engine/need";
import { allGraphs as shippedGraphs } from "@sluice/workflows/graphs";

type CountingNode = Node<string, null, number, null>;

function counting(name: string, then: string): Record<string, CountingNode> {
  const entries = [1, 2, 3, 4, 5].map((step): [string, CountingNode] => {
    const goto = step === 5 ? then : `${name} ${step + 1}`;
    return [
      `${name} ${step}`,
      { next: [goto], decide: async ({ memory }) => ({ goto, memory: memory + 1 }) },
    ];
  });
  return Object.fromEntries(entries);
}

const graph: Graph<string, null, number, null> = {
  name: pipelineGraph,
  start: "before 1",
  initial: () => 0,
  nodes: {
    ...counting("before", "gate"),
    gate: {
      next: ["after 1"],
      async decide({ need }) {
        await need(gate("gate", "plan"));
        return { goto: "after 1" };
      },
    },
    ...counting("after", "report"),
    report: {
      next: ["end"],
      decide: async ({ memory }) => ({
        end: null,
        rule: (flow, context) =>
          sequence(logProgress(`steps=${memory}`), enter("done"))(asChange(flow), context),
      }),
    },
  },
};

export const allGraphs: typeof shippedGraphs = (model) =>
  shippedGraphs(model).map((shipped) => (shipped.name === pipelineGraph ? graph : shipped));
