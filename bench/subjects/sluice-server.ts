// The local service as shipped, with the workload's graph in the place of the pipeline's.
import { startLocalService } from "@sluice/cli/serve/local-service";
import { enter } from "@sluice/core/change/state";
import { sequence } from "@sluice/core/flow/rule";
import { logProgress } from "@sluice/core/pipeline/run-rules";
import { pipelineGraph } from "@sluice/core/pipeline/start";
import { asChange } from "@sluice/service/change/changes";
import type { Graph, Node } from "@sluice/workflows/engine/graph";
import { gate } from "@sluice/workflows/engine/need";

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

const [dataFolder = "", port] = process.argv.slice(2);
const local = await startLocalService({ dataFolder, port: Number(port), graphs: [graph], log: console });
process.once("SIGINT", () => void local.stop().then(() => process.exit()));
