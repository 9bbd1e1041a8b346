// Times what agents call most, over REST and MCP, with few flows stored and with many.
// Usage: npm run bench:operations -- [flows]
import { strict as assert } from "node:assert";
import { mkdtempDisposableSync } from "node:fs";
import { join } from "node:path";
import { readServiceFile } from "@sluice/cli/serve/service-file";
import type { ChangeView } from "@sluice/core/change/view";
import { sender } from "./driver/http.ts";
import { folderOf, install } from "./driver/install.ts";
import { applyLoad, percentile } from "./driver/load.ts";
import { Processes } from "./driver/processes.ts";
import { sluice } from "./subjects/sluice.ts";
import { recordAt } from "./subjects/subject.ts";

const many = Number(process.argv[2] ?? 100_000);
assert(many > 100 && many <= 1_000_000, "Give from 101 to 1,000,000 flows.");

await install("sluice", sluice);
using data = mkdtempDisposableSync(join(folderOf("sluice"), "data-"));
const env = { PATH: process.env.PATH, HOME: data.path };
await using processes = new Processes({ cwd: data.path, env, stdio: "ignore" });
await sluice.start(processes, data.path);
const { url, agentKey } = readServiceFile(data.path) ?? assert.fail("The service has not started");
const send = sender(Number(new URL(url).port), {
  authorization: `Bearer ${agentKey}`,
  accept: "application/json, text/event-stream",
});

const flowIds: string[] = [];
let begun = 0;

/** One flow in ten waits at its plan gate. */
async function storeUpTo(total: number): Promise<void> {
  while (begun < total) {
    const number = ++begun;
    const { flowId } = await send<ChangeView>("POST", "/v1/flows", { summary: `Change ${number}` });
    flowIds.push(flowId);
    if (number % 10 !== 0) continue;
    await send("PATCH", `/v1/flows/${flowId}`, { currentState: "planning" });
    await send("PATCH", `/v1/flows/${flowId}`, {
      currentState: "approval",
      implementationPlan: recordAt(number),
    });
  }
}

async function tool(name: string, input: object): Promise<void> {
  const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } };
  assert(!(await send<{ result: { isError?: boolean } }>("POST", "/mcp", message)).result.isError);
}

let picked = 0;
/** A stride through all the flows, so that no cache of recent rows holds the next one. */
const anyFlow = (): string | undefined => flowIds[(++picked * 7919) % flowIds.length];

const calls: Record<string, () => Promise<unknown>> = {
  "read, REST": () => send("GET", `/v1/flows/${anyFlow()}`),
  "read, MCP": () => tool("flow_get", { flowId: anyFlow() }),
  "list of 25, REST": () => send("GET", "/v1/flows?limit=25"),
  "list of 25, MCP": () => tool("flow_list", {}),
  "update, REST": () => send("PATCH", `/v1/flows/${anyFlow()}`, { agentSummary: recordAt(picked) }),
  "update, MCP": () => tool("flow_update", { flowId: anyFlow(), agentSummary: recordAt(picked) }),
};

async function mediansAt(total: number): Promise<number[]> {
  await Promise.all(Array.from({ length: 32 }, () => storeUpTo(total)));
  const medians: number[] = [];
  for (const call of Object.values(calls)) {
    const workload = async () => async (): Promise<void> => void (await call());
    await applyLoad(workload, 1, 1);
    medians.push(percentile((await applyLoad(workload, 1, 1)).latenciesMs, 50));
  }
  return medians;
}

const columns = [await mediansAt(100), await mediansAt(many)];
console.log(`| p50, ms | 100 flows | ${many.toLocaleString("en")} flows |\n| --- | --: | --: |`);
for (const [row, name] of Object.keys(calls).entries()) {
  console.log(`| ${name} | ${columns.map((medians) => medians[row]?.toFixed(2)).join(" | ")} |`);
}
