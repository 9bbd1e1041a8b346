import { randomBytes } from "node:crypto";
import { createClient } from "@sluice/client/client";
import { limits } from "@sluice/core/limits";
import { idOf } from "@sluice/service/access/credentials";
import { createMeter } from "@sluice/service/access/meter";
import { expect, it, onTestFinished, vi } from "vitest";
import { expectRequestLimits, MB } from "../hardening/request-limits.ts";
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

it("takes each request at its limit, and refuses one more by the limit's name", async () => {
  await expectRequestLimits(await startWorld());
});

it("takes nearly 4 MB of escapes from our client, and says so when the gateway refuses them as JSON", async () => {
  const { url, agent } = await startWorld();
  const quotes = '"'.repeat(MB - 100);
  const { flowId, revision } = await agent.createFlow({ summary: "Quoted" });
  const input = { flowId, implementationPlan: quotes, agentSummary: quotes };

  const headers = { ...agent.headers, "content-type": "application/json" };
  const asJson = createClient({ url, transport: (to, call) => fetch(to, { ...call, headers }) });
  await expect(asJson.updateFlow(input)).rejects.toMatchObject({ code: "too_large" });
  expect(await agent.getFlow({ flowId })).toMatchObject({ revision });

  const { implementationPlan, agentSummary } = await agent.updateFlow(input);
  expect([implementationPlan === quotes, agentSummary === quotes]).toEqual([true, true]);
});

it("answers a credential 6,000 times in a minute, and then not until the next", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { backend, admin, agent } = await startWorld();
  // Other instances have served all but the last hundred.
  const meter = createMeter(backend.service, 6000);
  const { sha256 } = idOf(agent.headers.authorization.replace("Bearer ", ""));
  for (let served = 0; served < 5900; served++) await meter.count(sha256);

  for (let served = 5900; served < 6000; served++) await agent.getMe({});
  await expect(agent.getMe({})).rejects.toThrow("limit of 6000 requests a minute");
  await admin.getMe({});
  vi.setSystemTime(Date.now() + 60_000);
  await agent.getMe({});
});
