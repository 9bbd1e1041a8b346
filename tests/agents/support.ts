import { expect, onTestFinished, vi } from "vitest";
import { answer } from "../support/world.ts";

export const plan = "Round the total in src/pay/total.ts, and test it.";
export const work = { agentSummary: "Rounded the total.", testingInstructions: "Run the tests." };

/** A new flow of the world's agent, taken to this state as a default project would take it. */
export async function flowIn({ agent, admin }, state, fields = {}) {
  let flow = await agent.createFlow({
    summary: "Round totals",
    acceptanceCriteria: ["Rounds up", "Rounds down"],
  });
  const { flowId } = flow;
  const steps = {
    idea: () => agent.updateFlow({ flowId, currentState: "planning", ...fields }),
    planning: () => agent.updateFlow({ flowId, currentState: "approval", implementationPlan: plan }),
    approval: () => answer(admin, flow, "approve"),
    ready: () => agent.updateFlow({ flowId, currentState: "in_progress" }),
    in_progress: () => agent.updateFlow({ flowId, currentState: "review", ...work }),
    review: () => answer(admin, flow, "approve"),
  };
  while (flow.state !== state) flow = await steps[flow.state]();
  return flow;
}

/** The `error` object of a call that has to be refused. */
export function refusalOf(call) {
  return call.then(
    (flow) => expect.unreachable(`It was accepted, and the flow is in ${flow.state}`),
    (error) => error.toJSON(),
  );
}

export const codesOf = ({ failures }) => failures.map(({ code }) => code);

export function postMcp({ url, headers }, message, more = {}) {
  return fetch(`${url}/mcp`, {
    method: "POST",
    headers: {
      ...headers,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...more,
    },
    body: typeof message === "string" ? message : JSON.stringify({ jsonrpc: "2.0", id: 1, ...message }),
  });
}

export async function callTool(client, name, input) {
  const response = await postMcp(client, { method: "tools/call", params: { name, arguments: input } });
  const { result } = await response.json();
  return {
    text: result.content[0].text,
    data: result.structuredContent,
    isError: result.isError ?? false,
    result,
  };
}

/** Moves the service's clock on, until the test ends. */
export function passMinutes(minutes) {
  onTestFinished(() => vi.useRealTimers());
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, now: Date.now() + minutes * 60_000 });
}
