import type { Subject } from "../subjects/subject.ts";
import { applyLoad, percentile, type Workload } from "./load.ts";
import { type Running, startSubject } from "./running.ts";

const clients = 32;
const rounds = 9;

type ByName<Value> = Record<string, Value>;

interface Speed {
  perSecond: number;
  p50Ms: number;
  p99Ms: number;
}

export interface Figures {
  gate: ByName<Speed>;
  update: ByName<Speed>;
  firstFlowMs: ByName<number>;
  memoryMiB: ByName<number>;
}

function mapValues<From, To>(all: ByName<From>, map: (value: From, name: string) => To): ByName<To> {
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, map(value, name)]));
}

/** A machine's speed drifts, so each subject has many short turns, and every other round runs backwards. */
async function inTurns<Entrant, Result>(
  entrants: ByName<Entrant>,
  turn: (entrant: Entrant, name: string) => Promise<Result>,
): Promise<ByName<Result[]>> {
  const results = mapValues(entrants, (): Result[] => []);
  const order = Object.entries(entrants);
  for (let round = 0; round < rounds; round++, order.reverse()) {
    for (const [name, entrant] of order) results[name]?.push(await turn(entrant, name));
  }
  return results;
}

async function timeFirstFlow(subject: Subject, name: string): Promise<number> {
  const start = performance.now();
  await using running = await startSubject(name, subject);
  await (await running.gate())();
  return performance.now() - start;
}

async function speedsOf(
  running: ByName<Running>,
  kind: "gate" | "update",
  seconds: number,
): Promise<ByName<Speed>> {
  const workloads: ByName<Workload> = {};
  for (const [name, { [kind]: workload }] of Object.entries(running)) {
    if (!workload) continue;
    await applyLoad(workload, clients, 2 * seconds);
    workloads[name] = workload;
  }
  const busy = await inTurns(workloads, async (each) => (await applyLoad(each, clients, seconds)).perSecond);
  const alone = await inTurns(workloads, async (each) => (await applyLoad(each, 1, seconds / 3)).latenciesMs);
  return mapValues(busy, (rates, name) => {
    const latenciesMs = alone[name]?.flat() ?? [];
    return {
      perSecond: percentile(rates, 50),
      p50Ms: percentile(latenciesMs, 50),
      p99Ms: percentile(latenciesMs, 99),
    };
  });
}

/** With no other subject running, since processes that share Node's pages would each seem smaller. */
async function memoryAfterLoad(subject: Subject, name: string, seconds: number): Promise<number> {
  await using running = await startSubject(name, subject);
  for (const workload of [running.gate, running.update]) {
    if (workload) await applyLoad(workload, clients, rounds * seconds);
  }
  return running.processes.memoryMiB();
}

export async function measure(subjects: ByName<Subject>, seconds: number): Promise<Figures> {
  const firstFlowMs = mapValues(await inTurns(subjects, timeFirstFlow), (times) => percentile(times, 50));
  const memoryMiB: ByName<number> = {};
  for (const [name, subject] of Object.entries(subjects)) {
    memoryMiB[name] = await memoryAfterLoad(subject, name, seconds);
  }

  await using all = new AsyncDisposableStack();
  const running: ByName<Running> = {};
  for (const [name, subject] of Object.entries(subjects)) {
    running[name] = all.use(await startSubject(name, subject));
  }
  const gate = await speedsOf(running, "gate", seconds);
  return { gate, update: await speedsOf(running, "update", seconds), firstFlowMs, memoryMiB };
}
