import { shortened } from "@sluice/core/text";
import { type ReactNode, useId } from "react";
import type { Tone } from "./parts.tsx";

export interface DiagramNode {
  id: string;
  label: string;
  /** Said in words, for those who cannot tell the tones apart. */
  status?: string | undefined;
  tone: Tone;
  row: number;
  next: string[];
}

const box = { width: 168, height: 34 };
const gap = { x: 14, y: 22 };
/** Room on each side for the edges that pass a row. */
const margin = 56;
const maxLabelLength = 20;

type Placed = DiagramNode & { x: number; y: number; isAlone: boolean };

function place(nodes: DiagramNode[]): { placed: Map<string, Placed>; width: number; height: number } {
  const rows = [...Map.groupBy(nodes, ({ row }) => row).values()];
  const widthOf = (length: number): number => length * (box.width + gap.x) - gap.x;
  const width = widthOf(Math.max(...rows.map(({ length }) => length))) + 2 * margin;
  const placed = rows.flatMap((row) =>
    row.map((node, column): Placed => {
      const x = (width - widthOf(row.length)) / 2 + column * (box.width + gap.x);
      return { ...node, x, y: 2 + node.row * (box.height + gap.y), isAlone: row.length === 1 };
    }),
  );
  const height = Math.max(...placed.map(({ y }) => y)) + box.height + 2;
  return { placed: new Map(placed.map((node) => [node.id, node])), width, height };
}

/** Down to the next row; an edge that skips ahead bends to the right, and one that goes back to the left. */
function edge(from: Placed, to: Placed): string {
  const rows = to.row - from.row;
  if (rows === 1 || (rows > 1 && !(from.isAlone && to.isAlone))) {
    const [x1, y1, x2] = [from.x + box.width / 2, from.y + box.height, to.x + box.width / 2];
    return `M${x1} ${y1}C${x1} ${y1 + 14} ${x2} ${to.y - 16} ${x2} ${to.y}`;
  }
  const x = rows > 0 ? from.x + box.width : from.x;
  const bend = x + (rows > 0 ? 1 : -1) * Math.min(margin + 12, 22 + 8 * Math.abs(rows));
  const [y1, y2] = [from.y + box.height / 2 + 6, to.y + box.height / 2 - 6];
  return `M${x} ${y1}C${bend} ${y1} ${bend} ${y2} ${x} ${y2}`;
}

export function Diagram({ name, nodes }: { name: string; nodes: DiagramNode[] }): ReactNode {
  const arrow = useId();
  const { placed, width, height } = place(nodes);
  const spoken = nodes.map(({ label, status }) => (status ? `${label} (${status})` : label)).join(", ");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide graph scrolls, and the keyboard must reach it
    <section className="diagram" aria-label={name} tabIndex={0}>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        style={{ maxWidth: width, minWidth: width * 0.75 }}
        role="img"
        aria-label={spoken}
      >
        <marker id={arrow} viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5" orient="auto">
          <path d="M0 0 6 3 0 6z" />
        </marker>
        {[...placed.values()].flatMap((from) =>
          from.next.map((id) => {
            const to = placed.get(id);
            return (
              to && (
                <path
                  key={`${from.id} ${id}`}
                  className="edge"
                  d={edge(from, to)}
                  markerEnd={`url(#${arrow})`}
                />
              )
            );
          }),
        )}
        {[...placed.values()].map(({ id, label, tone, x, y }) => (
          <g key={id} className={tone} transform={`translate(${x} ${y})`}>
            <rect {...box} rx="8" />
            <text x={box.width / 2} y={box.height / 2}>
              {shortened(label, maxLabelLength)}
            </text>
          </g>
        ))}
      </svg>
    </section>
  );
}
