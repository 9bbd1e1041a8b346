import { executionsOf } from "@sluice/service/execution/executions";
import { readStoredToken } from "@sluice/workflows/asl/messages";
import { expect } from "vitest";
import { sfn } from "./resources.ts";

export const soon = (read) => expect.poll(read, { interval: 25, timeout: 40_000 });

/** The statuses of a graph's executions in Step Functions, oldest first. */
export async function statuses({ backend }, graph) {
  return (await backend.machines.executions(graph)).map(({ status }) => status);
}

export async function historyOf({ executionArn }) {
  return (await sfn.getExecutionHistory({ executionArn })).events;
}

export async function statesEntered(execution) {
  return (await historyOf(execution)).flatMap(
    ({ stateEnteredEventDetails }) => stateEnteredEventDetails?.name ?? [],
  );
}

export async function allExecutions({ backend: { machines } }) {
  return (await Promise.all(machines.graphs().map(machines.executions))).flat();
}

/** The task token on which a flow's outermost execution waits. */
export async function waitingToken({ backend }, flowId) {
  const root = (await executionsOf(backend.service, flowId)).find(({ parent }) => parent === null);
  return readStoredToken(root.token).taskToken;
}

/** Ends the graph's newest execution behind the service's back. */
export async function kill({ backend }, graph) {
  const { executionArn } = (await backend.machines.executions(graph)).at(-1);
  await sfn.stopExecution({ executionArn });
}

/** Puts `around` between one function and its events, until the returned function is called. */
export function wrapFunction({ backend }, target, around) {
  const { invoke } = backend;
  let active = true;
  backend.invoke = (name, event) =>
    active && name === target
      ? around(event, (changed = event) => invoke(name, changed))
      : invoke(name, event);
  return () => {
    active = false;
  };
}
