/** Sets up one client, and gives the operation that it repeats. The operation checks its own answer. */
export type Workload = () => Promise<() => Promise<void>>;

export interface Load {
  perSecond: number;
  latenciesMs: number[];
}

const maxOperations = 1_000_000;

/** A closed loop: each client sends its next operation when the last is answered. */
export async function applyLoad(workload: Workload, clients: number, seconds: number): Promise<Load> {
  const operations = await Promise.all(Array.from({ length: clients }, workload));
  const latenciesMs: number[] = [];
  const start = performance.now();
  const end = start + seconds * 1000;

  async function repeat(operation: () => Promise<void>): Promise<void> {
    for (let now = start; now < end && latenciesMs.length < maxOperations; ) {
      const sent = performance.now();
      await operation();
      now = performance.now();
      latenciesMs.push(now - sent);
    }
  }
  await Promise.all(operations.map(repeat));
  return { perSecond: (latenciesMs.length * 1000) / (performance.now() - start), latenciesMs };
}

export function percentile(values: number[], rank: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * values.length) - 1] ?? Number.NaN;
}
