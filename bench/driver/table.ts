import type { Figures } from "./measure.ts";

interface Column {
  title: string;
  best(...figures: number[]): number;
  of(figures: Figures, subject: string): number | undefined;
}

const columns: Column[] = [
  { title: "gate, flows/s", best: Math.max, of: ({ gate }, subject) => gate[subject]?.perSecond },
  { title: "gate p50, ms", best: Math.min, of: ({ gate }, subject) => gate[subject]?.p50Ms },
  { title: "gate p99, ms", best: Math.min, of: ({ gate }, subject) => gate[subject]?.p99Ms },
  { title: "updates/s", best: Math.max, of: ({ update }, subject) => update[subject]?.perSecond },
  { title: "update p50, ms", best: Math.min, of: ({ update }, subject) => update[subject]?.p50Ms },
  { title: "first flow, ms", best: Math.min, of: ({ firstFlowMs }, subject) => firstFlowMs[subject] },
  { title: "MiB", best: Math.min, of: ({ memoryMiB }, subject) => memoryMiB[subject] },
];

const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;

function row(name: string, figureIn: (column: Column) => number | undefined): string {
  const show = (figure: number | undefined): string => (figure ? String(Number(figure.toPrecision(3))) : "");
  return line([name, ...columns.map(figureIn).map(show)]);
}

export function markdownTable(figures: Figures): string {
  const subjects = Object.keys(figures.gate);
  const peers = subjects.filter((subject) => subject !== "sluice");

  function overBestPeer({ best, of }: Column): number | undefined {
    const ours = of(figures, "sluice");
    const theirs = peers.flatMap((peer) => of(figures, peer) ?? []);
    return ours && theirs.length > 0 ? ours / best(...theirs) : undefined;
  }

  return [
    line(["", ...columns.map(({ title }) => title)]),
    line(["---", ...columns.map(() => "--:")]),
    ...subjects.map((subject) => row(subject, ({ of }) => of(figures, subject))),
    row("sluice over the best peer", overBestPeer),
  ].join("\n");
}
