import { randomBytes } from "node:crypto";
import { limits } from "@sluice/core/limits";
import { expect, it } from "vitest";
import { startScenario } from "../pipeline/support.ts";
import { startWorld } from "../support/world.ts";
import { allExecutions, historyOf } from "./support/executions.ts";

// The stand-ins refuse a row over 400 KB, a transaction over 4 MB, and an event or a reply over 6 MB.

const megabyteOf = (line) => line.repeat(limits.textBytes / line.length);
const noise = () => Buffer.from(randomBytes(limits.textBytes).map((byte) => 33 + (byte % 94))).toString();

it("takes a run with a 1 MB plan and 10,000 changed files to its end", async () => {
  const command = `mkdir many && cd many && seq ${limits.filesChanged - 1} | sed 's/^/generated-file-/' | xargs touch`;
  const tools = [
    { name: "write", input: { path: "src/greeting.txt", content: "Hello\n" } },
    { name: "run", input: { command } },
  ];
  const developer = ({ turn }) => (turn === 1 ? { tools } : { result: { summary: "Wrote them." } });
  const run = await startScenario({ headless: true, tier: "standard", budgetUsd: 100, roles: { developer } });
  const { admin } = run.world;

  const implementationPlan = megabyteOf('Say "Hello" now.');
  run.flow = await admin.updateFlow({ flowId: run.flowId, implementationPlan });
  const { gate } = await run.answer("approve");
  expect(gate.detail.files).toHaveLength(limits.filesChanged);
  expect(await run.answer("approve")).toMatchObject({ state: "done", implementationPlan });

  const events = (await Promise.all((await allExecutions(run.world)).map(historyOf))).flat();
  expect(Math.max(...events.map((event) => JSON.stringify(event).length))).toBeLessThan(4096);
}, 180_000);

it.each([
  ["compressed", () => megabyteOf('"a\\b'), 200],
  ["by way of the bucket", noise, 303],
])("sends a view of many long texts %s", async (_, text, status) => {
  const { url, agent } = await startWorld();
  const [description, ...later] = Array.from({ length: 5 }, text);
  const { flowId } = await agent.createFlow({ summary: "Long", description });
  const fields = ["implementationPlan", "agentSummary", "testingInstructions", "testStrategy"];
  for (const [index, name] of fields.entries()) await agent.updateFlow({ flowId, [name]: later[index] });

  const view = await agent.getFlow({ flowId });
  expect(fields.filter((name, index) => view[name] !== later[index])).toEqual([]);
  const reply = await fetch(`${url}/v1/flows/${flowId}`, { headers: agent.headers, redirect: "manual" });
  expect(reply.status).toBe(status);
  await reply.body.cancel();
});
