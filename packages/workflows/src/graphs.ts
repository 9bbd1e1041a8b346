import type { Graph } from "./engine/graph.ts";

/** Every graph that the service runs, on either back end. */
export function allGraphs(): Graph[] {
  return [];
}
