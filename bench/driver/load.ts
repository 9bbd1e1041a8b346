/** Sets up one client, and gives the operation that it repeats. The operation checks its own answer. */
export type Workload = () => Promise<() => Promise<void>>;

export interface Load {
  perSecond: number;
  latenciesMs: number[];
}

const maxOperations = 1_000_000;

/**
 * A closed loop: each client sends its next operation when the last is answered. Only whole waves of answers at full
 * load are timed, since filling and draining would count against a slow subject more than a quick one.
 */
export async function applyLoad(workload: Workload, clients: number, seconds: number): Promise<Load> {
  const operations = await Promise.all(Array.from({ length: clients }, workload));
  const answers: { at: number; latencyMs: number }[] = [];
  const timedMs = (): number => (answers.at(-1)?.at ?? 0) - (answers[clients - 1]?.at ?? Infinity);
  const isOver = (): boolean =>
    answers.length % clients === 0 && (timedMs() >= seconds * 1000 || answers.length >= maxOperations);

  async function repeat(operation: () => Promise<void>): Promise<void> {
    while (!isOver()) {
      const sent = performance.now();
      await operation();
      const at = performance.now();
      if (!isOver()) answers.push({ at, latencyMs: at - sent });
    }
  }
  await Promise.all(operations.map(repeat));
  const latenciesMs = answers.slice(clients).map(({ latencyMs }) => latencyMs);
  return { perSecond: (latenciesMs.length * 1000) / timedMs(), latenciesMs };
}

export function percentile(values: number[], rank: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * values.length) - 1] ?? Number.NaN;
}
