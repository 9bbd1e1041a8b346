import { hasCode } from "@sluice/core/error";
import type { Machines } from "@sluice/core/ports/machines";
import type { Service } from "@sluice/service/service";
import type { Graph } from "../engine/graph.ts";
import { createWorkflows } from "../engine/workflows.ts";
import { type Direction, signposts, storedToken, type TaskInput } from "./messages.ts";

/** A history ends at 25,000 events, and a visit makes about ten. */
export const visitsPerLeg = 2000;
const triesBeforeHalt = 3;

export interface TaskOptions {
  service: Service;
  machines: Machines;
  graphs: Graph[];
  /** Told when a node has thrown so often that its flow is halted. */
  onGiveUp(): void;
}

/** What a machine's task does. The answer is null if the execution now waits on its token. */
export function createTask(options: TaskOptions): (input: TaskInput) => Promise<Direction | null> {
  const { service, machines, graphs, onGiveUp } = options;
  const workflows = createWorkflows(service, graphs);

  /** An older machine may call the wrong function for a node, or lack the token that it now needs. */
  function suitsMachine({ execution, node, taskToken }: TaskInput): boolean {
    const known = graphs.find(({ name }) => name === execution.graph)?.nodes[node];
    return !known || Boolean(known.slow) === (taskToken === undefined);
  }

  async function advance(input: TaskInput): Promise<string | null> {
    const { execution, node, visit, retry } = input;
    if (visit >= visitsPerLeg || !suitsMachine(input)) return signposts.handOver;
    try {
      const step = await workflows.advance(execution, { node, token: storedToken(input) });
      if (step.next === "wait") return null;
      return step.next === "end" ? signposts.end : step.node;
    } catch (error) {
      // A store that is down is waited for: a halt could not be written to it anyway.
      if (retry + 1 < triesBeforeHalt || hasCode(error, "unavailable")) throw error;
      service.log.error("A step failed, and its flow is halted", { error });
      await workflows.fail(execution, error instanceof Error ? error.message : String(error));
      onGiveUp();
      return signposts.end;
    }
  }

  return async (input) => {
    const to = await advance(input);
    if (to === null) return null;
    const direction = { to, visit: input.visit + 1 };
    if (input.taskToken !== undefined) await machines.complete(input.taskToken, direction);
    return direction;
  };
}
