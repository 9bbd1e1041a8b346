import { cpus, loadavg } from "node:os";
import { percentile } from "../driver/load.ts";

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const median = (values: number[]): number => percentile(values, 50);

function shown(cell: string | number): string {
  if (typeof cell === "string") return cell;
  if (Number.isNaN(cell)) return "";
  const digits = cell < 10 ? 2 : cell < 100 ? 1 : 0;
  return cell.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** As Markdown, under a line on the machine. A figure that does not apply is NaN. */
export function printTable(header: string[], rows: (string | number)[][]): void {
  const machine = `${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`;
  const rule = header.map((_, column) => (column === 0 ? "---" : "--:"));
  const lines = [header, rule, ...rows].map((cells) => `| ${cells.map(shown).join(" | ")} |`);
  console.log(`Node ${process.version}, ${machine}\n\n${lines.join("\n")}\n`);
}

/**
 * The median of each trial, which gives the milliseconds that count. They take turns, so that all meet the same load,
 * for `forMs` but at least `minRounds`. The first third of the rounds only warms up.
 */
export async function compare(
  trials: (() => Promise<number>)[],
  { forMs, minRounds }: { forMs: number; minRounds: number },
): Promise<number[]> {
  const taken = trials.map((): number[] => []);
  const end = performance.now() + forMs;
  for (let round = 0; round < minRounds || performance.now() < end; round++) {
    for (const [at, trial] of trials.entries()) taken[at]?.push(await trial());
  }
  return taken.map((all) => median(all.slice(all.length / 3)));
}

export function printLeftOut(cases: Record<string, unknown>): void {
  const leftOut = Object.entries(cases).filter(([, one]) => typeof one === "string");
  for (const [reason, entries] of Map.groupBy(leftOut, ([, one]) => one)) {
    console.log(`- Not timed, since ${reason}: ${entries.map(([name]) => `\`${name}\``).join(", ")}.`);
  }
}
