// Times what is called most with few flows stored and with many, and what waiting flows cost.
// Usage: npm run bench:stored -- [flows]
import { strict as assert } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@sluice/client/client";
import { pipelineScript } from "@sluice/testkit/pipeline/script";
import { compare, printTable, timed } from "./shipped/figures.ts";
import { prose, sentence, times, uniqueName } from "./shipped/inputs.ts";
import { driveTo, makeRepository, startRun } from "./shipped/runs.ts";
import { callTool, installShipped, type Shipped, serve } from "./shipped/service.ts";

const many = Number(process.argv[2] ?? 100_000);
assert(many > 100 && many <= 1_000_000, "Give from 101 to 1,000,000 flows.");
const idleSeconds = 10;

interface Filled extends Shipped {
  anyFlow(): string;
}

/** One flow in ten waits at its plan gate. One in a thousand is a run of the pipeline that does. */
async function fill(shipped: Shipped, total: number): Promise<Filled> {
  const { agent } = shipped;
  const repository = await makeRepository(shipped, 0, 0);
  const first = await driveTo(shipped, await startRun(shipped, repository, sentence()), "plan");
  const flowIds: string[] = [];
  let begun = 1;

  async function store(number: number): Promise<void> {
    if (number % 1000 === 0) {
      const run = await agent.startRun({
        request: sentence(),
        repos: first.run?.repos ?? [],
        headless: true,
      });
      return void (await driveTo(shipped, run.flowId, "plan"));
    }
    const { flowId } = await agent.createFlow({ summary: sentence() });
    flowIds.push(flowId);
    if (number % 10 !== 0) return;
    await agent.updateFlow({ flowId, currentState: "planning" });
    await agent.updateFlow({ flowId, currentState: "approval", implementationPlan: prose(1000) });
  }
  await Promise.all(
    times(32, async () => {
      while (begun < total) await store(++begun);
    }),
  );
  let picked = 0;
  // A stride through all the flows, so that no cache of recent rows holds the next one.
  return { ...shipped, anyFlow: () => flowIds[(++picked * 7919) % flowIds.length] ?? "" };
}

const calls: Record<string, (agent: Client, flowId: string, agentSummary: string) => Promise<unknown>> = {
  Read: (agent, flowId) => agent.getFlow({ flowId }),
  "Read, MCP": (agent, flowId) => callTool(agent, "flow_get", { flowId }),
  "List of 25": (agent) => agent.listFlows({ limit: 25 }),
  "List of 25, MCP": (agent) => callTool(agent, "flow_list", {}),
  "Inbox, first 10": (agent) => agent.listInbox({ limit: 10 }),
  Update: (agent, flowId, agentSummary) => agent.updateFlow({ flowId, agentSummary }),
  "Update, MCP": (agent, flowId, agentSummary) => callTool(agent, "flow_update", { flowId, agentSummary }),
  "Check before an edit": (agent) => agent.checkWork({ branch: "main" }),
  "Search for a common word": (agent) => agent.searchFlows({ q: "invoice", limit: 10 }),
  "Search that finds nothing": (agent) => agent.searchFlows({ q: uniqueName() }),
};

await installShipped();
await using small = await serve(pipelineScript());
await using large = await serve(pipelineScript());
const services = [await fill(small, 100), await fill(large, many)];

const rows: (string | number)[][] = [];
for (const [name, call] of Object.entries(calls)) {
  const trials = services.map(({ agent, anyFlow }) => () => {
    const [flowId, text] = [anyFlow(), prose(1000)];
    return timed(() => call(agent, flowId, text));
  });
  const [few = NaN, lots = NaN] = await compare(trials, { forMs: 2000, minRounds: 9 });
  rows.push([`${name}, p50 ms`, few, lots, lots / few]);
}

// V8 tidies its heap once after a load, which is no cost of waiting.
await sleep(20_000);
const before = services.map(({ cpuMs }) => cpuMs());
await sleep(idleSeconds * 1000);
const idle = services.map(({ cpuMs }, at) => (cpuMs() - (before[at] ?? 0)) / idleSeconds);
rows.push(["CPU while they wait, ms a second", ...idle, NaN]);
printTable(["", "100 flows", `${many.toLocaleString("en")} flows`, "Ratio"], rows);
