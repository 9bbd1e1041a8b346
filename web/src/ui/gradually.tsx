import { memo, type ReactNode, startTransition, useEffect, useState } from "react";

interface Props<Item> {
  items: Item[];
  /** Must keep its identity between renders, or every batch is drawn again. */
  draw(item: Item, index: number): ReactNode;
  perBatch: number;
}

function BatchOf<Item>({ items, draw, perBatch, index }: Props<Item> & { index: number }): ReactNode {
  const start = index * perBatch;
  return (
    <div className={index > 0 ? "batch later" : "batch"}>
      {items.slice(start, start + perBatch).map((item, offset) => draw(item, start + offset))}
    </div>
  );
}
const Batch = memo(BatchOf) as typeof BatchOf;

/**
 * Draws the first batch at once and the rest in the background. Unlike in a windowed list, all of it ends up
 * on the page, where the browser's search and a screen reader find it.
 */
export function Gradually<Item>(props: Props<Item>): ReactNode {
  const total = Math.ceil(props.items.length / props.perBatch);
  const [drawn, setDrawn] = useState(1);
  useEffect(() => {
    if (drawn >= total) return;
    const timer = setTimeout(() => startTransition(() => setDrawn(drawn + 4)), 16);
    return () => clearTimeout(timer);
  }, [drawn, total]);
  return (
    <>
      {Array.from({ length: Math.min(drawn, total) }, (_, index) => (
        <Batch key={index} {...props} index={index} />
      ))}
      {drawn < total && <p className="hint drawing">Drawing the rest…</p>}
    </>
  );
}
