import type { GateView } from "../change/view.ts";
import type { Tier } from "../pipeline/tier.ts";
import type { Decision } from "./gate.ts";

const pastTheEnd: Partial<Record<Tier, Decision>> = { light: "lighter", deep: "deeper" };

/** The answers to put before a person. A step to a tier that does not exist is accepted, and changes no tier. */
export function offeredAt({ decisions, detail }: GateView): Decision[] {
  const tier = (detail as { tier?: Tier } | null)?.tier;
  return decisions.filter((decision) => !tier || decision !== pastTheEnd[tier]);
}
