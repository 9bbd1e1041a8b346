import type { ChangeHeader } from "@sluice/core/change/view";
import { oneLine, style } from "../terminal/text.ts";

/** Where a change stands, in a few words. Yellow and red wait for a person. */
export function statusOf({ state, gate, haltedBy, queued }: ChangeHeader): string {
  if (state === "done") return style("green", "done");
  if (state === "cancelled") return style("dim", "cancelled");
  if (haltedBy) return style("red", `halted: ${haltedBy}`);
  if (gate) return style("yellow", `at the ${gate.kind} gate`);
  return style("cyan", queued ? "queued" : state.replace("_", " "));
}

export function titleOf({ displayId, summary }: ChangeHeader): string {
  return `${style("bold", displayId)}  ${oneLine(summary)}`;
}
