import type { Change } from "../change/change.ts";
import { isAtRest } from "../flow/flow.ts";

/** With no gate open there is nothing to wait for, unless the pipeline is on its way to one. */
export function isWaitOver(first: Change, latest: Change): boolean {
  if (first.gate) return !latest.gate || latest.decided?.gateId !== first.decided?.gateId;
  return !latest.run || isAtRest(latest);
}
