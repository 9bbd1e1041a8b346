import { mkdtempDisposableSync, openSync } from "node:fs";
import { join } from "node:path";
import type { Subject, Workloads } from "../subjects/subject.ts";
import { folderOf } from "./install.ts";
import { applyLoad, percentile, type Workload } from "./load.ts";
import { Processes } from "./processes.ts";

const clients = 32;

interface Speed {
  perSecond: number;
  p50Ms: number;
  p99Ms: number;
}

export interface Figures {
  gate: Speed;
  update: Speed | undefined;
  firstFlowMs: number;
  memoryMiB: number;
}

async function speedOf(workload: Workload, seconds: number): Promise<Speed> {
  await applyLoad(workload, clients, seconds / 2);
  const rates: number[] = [];
  while (rates.length < 3) rates.push((await applyLoad(workload, clients, seconds)).perSecond);
  const { latenciesMs } = await applyLoad(workload, 1, seconds);
  return {
    perSecond: percentile(rates, 50),
    p50Ms: percentile(latenciesMs, 50),
    p99Ms: percentile(latenciesMs, 99),
  };
}

async function whileRunning<Result>(
  name: string,
  subject: Subject,
  use: (workloads: Workloads, processes: Processes) => Promise<Result>,
): Promise<Result> {
  const cwd = folderOf(name);
  const log = openSync(join(cwd, "servers.log"), "w");
  using data = mkdtempDisposableSync(join(cwd, "data-"));
  const env = { PATH: process.env.PATH, HOME: data.path, NODE_ENV: "production", DO_NOT_TRACK: "1" };
  await using processes = new Processes({ cwd, env, stdio: ["ignore", log, log] });
  return await use(await subject.start(processes, data.path), processes);
}

export async function measure(name: string, subject: Subject, seconds: number): Promise<Figures> {
  const firstFlows: number[] = [];
  while (firstFlows.length < 3) {
    const start = performance.now();
    await whileRunning(name, subject, async ({ gate }) => {
      await (await gate())();
      firstFlows.push(performance.now() - start);
    });
  }
  return whileRunning(name, subject, async ({ gate, update }, processes) => ({
    gate: await speedOf(gate, seconds),
    update: update && (await speedOf(update, seconds)),
    firstFlowMs: percentile(firstFlows, 50),
    memoryMiB: processes.memoryMiB(),
  }));
}
