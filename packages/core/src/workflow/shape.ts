import { z } from "zod";

/** A graph without its behaviour: enough to draw it. */
export const GraphShape = z.object({
  name: z.string(),
  start: z.string(),
  nodes: z.array(z.object({ name: z.string(), next: z.array(z.string()) })),
});
export type GraphShape = z.infer<typeof GraphShape>;

interface Drawable {
  name: string;
  start: string;
  nodes: Record<string, { next: readonly string[] }>;
}

export function shapeOf({ name, start, nodes }: Drawable): GraphShape {
  return { name, start, nodes: Object.entries(nodes).map(([name, { next }]) => ({ name, next: [...next] })) };
}
