import { expect } from "vitest";
import { callTool } from "../agents/support.ts";
import { handleOn } from "../task-flows/support.ts";

// The figures are written out, so that a change to the service's own table fails here.
export const MB = 1024 * 1024;

const many = (length, item) => Array.from({ length }, (_, index) => item(index));
const textOf = (bytes) => "é".repeat(Math.floor(bytes / 2)) + "x".repeat(bytes % 2);
const nested = (depth) => (depth === 0 ? 1 : { inner: nested(depth - 1) });

/** Each request is taken at its limit, and refused by the limit's name with one more. */
export async function expectRequestLimits({ url, agent }) {
  const job = handleOn(agent, "job");
  await job.create();

  async function post(body) {
    const headers = { ...agent.headers, "content-type": "application/json" };
    const { error } = await (await fetch(`${url}/v1/flows`, { method: "POST", headers, body })).json();
    if (error) throw new Error(error.message);
  }
  async function byTool(input) {
    const { isError, text } = await callTool(agent, "flow_update", input);
    if (isError) throw new Error(text);
  }
  /** What is taken must also read back whole. */
  const updating = (update) => async (field, value) => {
    const { flowId } = await agent.createFlow({ summary: "Large" });
    await update({ flowId, [field]: value });
    expect((await agent.getFlow({ flowId }))[field].length, field).toBe(value.length);
  };

  const table = [
    [4 * MB, "4 MB", (bytes) => post('{"summary":"Padded"}'.padEnd(bytes))],
    [64, "64 levels", (depth) => agent.createTaskFlow({ flow_id: "deep", initial_state: nested(depth - 1) })],
    [MB, "1 MB", async (bytes) => job.resume(await job.run("Tell", { executor: "external" }), textOf(bytes))],
    ...[agent.updateFlow, byTool].map(updating).flatMap((send) => [
      [MB, "1 MB", (bytes) => send("implementationPlan", textOf(bytes))],
      [MB, "1 MB", (bytes) => send("agentSummary", textOf(bytes))],
      [
        10_000,
        /10,?000/,
        (count) =>
          send(
            "filesChanged",
            many(count, (n) => `src/${"a/".repeat(100)}${n}.ts`),
          ),
      ],
      [
        2000,
        /2,?000/,
        (count) =>
          send(
            "commits",
            many(count, (n) => ({ hash: `${n}`, message: textOf(1000) })),
          ),
      ],
      [
        200,
        "200",
        (count) =>
          send(
            "acceptanceCriteria",
            many(count, (n) => `${n} ${textOf(7000)}`),
          ),
      ],
    ]),
  ];
  for (const [limit, name, send] of table) {
    await expect(send(limit + 1), `over ${name}`).rejects.toThrow(name);
    await send(limit);
  }
  await expect(agent.planUpload({ sha256: "a".repeat(64), bytes: 1024 * MB + 1 })).rejects.toThrow(
    /1 GB|1073741824/,
  );
  await agent.planUpload({ sha256: "a".repeat(64), bytes: 1024 * MB });
}
