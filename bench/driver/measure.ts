import type { Subject } from "../subjects/subject.ts";
import { applyLoad, percentile, type Workload } from "./load.ts";
import { startSubject } from "./running.ts";

const clients = 32;
const rounds = 7;
const turnsOfWarmUp = 4;

export type Pair<Each> = [ours: Each, theirs: Each];

export interface Named {
  name: string;
  subject: Subject;
}

interface Speed {
  perSecond: number;
  p50Ms: number;
  p99Ms: number;
}

export interface Figures {
  gate: Pair<Speed>;
  update: Pair<Speed> | undefined;
  firstFlowMs: Pair<number>;
  memoryMiB: Pair<number>;
}

export const both = <From, To>(pair: Pair<From>, map: (each: From) => To): Pair<To> => [
  map(pair[0]),
  map(pair[1]),
];

/**
 * A machine's speed drifts, so the two take short turns. With more than two, each would wait so long that V8
 * would shrink its heap and drop its optimised code.
 */
async function inTurns<Each, Result>(
  [ours, theirs]: Pair<Each>,
  turn: (each: Each) => Promise<Result>,
): Promise<Pair<Result[]>> {
  const results: Pair<Result[]> = [[], []];
  for (let round = 0; round < rounds; round++) {
    results[0].push(await turn(ours));
    results[1].push(await turn(theirs));
  }
  return results;
}

async function timeFirstFlow({ name, subject }: Named): Promise<number> {
  const start = performance.now();
  await using running = await startSubject(name, subject);
  await (await running.gate())();
  return performance.now() - start;
}

async function speedsOf(workloads: Pair<Workload>, seconds: number): Promise<Pair<Speed>> {
  for (const workload of workloads) await applyLoad(workload, clients, turnsOfWarmUp * seconds);
  const results = await inTurns(workloads, async (workload) => ({
    busy: await applyLoad(workload, clients, seconds),
    alone: await applyLoad(workload, 1, seconds / 2),
  }));

  return both(results, (turns) => {
    const rates = turns.map(({ busy }) => busy.perSecond);
    const latenciesMs = turns.flatMap(({ alone }) => alone.latenciesMs);
    return {
      perSecond: percentile(rates, 50),
      p50Ms: percentile(latenciesMs, 50),
      p99Ms: percentile(latenciesMs, 99),
    };
  });
}

export async function measure(pair: Pair<Named>, seconds: number): Promise<Figures> {
  const firstFlowMs = both(await inTurns(pair, timeFirstFlow), (times) => percentile(times, 50));

  await using ours = await startSubject(pair[0].name, pair[0].subject);
  await using theirs = await startSubject(pair[1].name, pair[1].subject);
  const gate = await speedsOf([ours.gate, theirs.gate], seconds);
  const update = ours.update && theirs.update && (await speedsOf([ours.update, theirs.update], seconds));
  return { gate, update, firstFlowMs, memoryMiB: [ours.processes.memoryMiB(), theirs.processes.memoryMiB()] };
}
