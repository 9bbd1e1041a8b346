import { TaskInput } from "@sluice/workflows/asl/messages";
import { createTask } from "@sluice/workflows/asl/task";
import type { Graph } from "@sluice/workflows/engine/graph";
import type { Backend } from "./backend.ts";
import type { Handler, Host } from "./host.ts";
import { invocation } from "./invocation.ts";

/** Serves a state machine's tasks. */
export function taskHandler(host: Host, backend: Backend, ownGraphs: () => Promise<Graph[]>): Handler {
  const { telemetry } = host;
  const onGiveUp = (): void => telemetry.count("FailedExecutions", 1);
  return invocation(host, backend, async (event) => {
    const input = TaskInput.parse(event);
    const { flowId, graph, epoch } = input.execution;
    telemetry.label({ flowId, graph, epoch, node: input.node });
    const graphs = [...(await ownGraphs()), ...(host.graphs ?? [])];
    const direction = await createTask({ ...backend, graphs, onGiveUp })(input);
    telemetry.info("Task", { to: direction?.to ?? "(wait)", retry: input.retry });
    return direction;
  });
}
