import { both, type Figures, type Pair } from "./measure.ts";

const columns: Record<string, (figures: Figures) => Pair<number> | undefined> = {
  "gate, flows/s": ({ gate }) => both(gate, ({ perSecond }) => perSecond),
  "gate p50, ms": ({ gate }) => both(gate, ({ p50Ms }) => p50Ms),
  "gate p99, ms": ({ gate }) => both(gate, ({ p99Ms }) => p99Ms),
  "updates/s": ({ update }) => update && both(update, ({ perSecond }) => perSecond),
  "update p50, ms": ({ update }) => update && both(update, ({ p50Ms }) => p50Ms),
  "first flow, ms": ({ firstFlowMs }) => firstFlowMs,
  MiB: ({ memoryMiB }) => memoryMiB,
};

const line = (...cells: (string | number)[]): string => `| ${cells.join(" | ")} |`;

export const heading = [
  line("", ...Object.keys(columns)),
  line("---", ...Object.keys(columns).map(() => "--:")),
].join("\n");

export function rowsBeside(peer: string, figures: Figures): string {
  const pairs = Object.values(columns).map((pairIn) => pairIn(figures));
  const row = (name: string, figureOf: (pair: Pair<number>) => number): string =>
    line(name, ...pairs.map((pair) => (pair ? Number(figureOf(pair).toPrecision(3)) : "")));
  return [
    row("sluice", ([ours]) => ours),
    row(peer, ([, theirs]) => theirs),
    row(`sluice ÷ ${peer}`, ([ours, theirs]) => ours / theirs),
  ].join("\n");
}
