import type { Decision } from "../gate/gate.ts";
import { Tier } from "./tier.ts";

/** A tier that was asked for. */
export interface TierWish {
  tier: Tier | null;
  mayLowerTier: boolean;
}

const rank = (tier: Tier): number => Tier.options.indexOf(tier);

/** A given tier is exact, unless it is below the computed one and its giver may not go there. */
export function offeredTier(computed: Tier, { tier, mayLowerTier }: TierWish): Tier {
  return tier && (mayLowerTier || rank(tier) >= rank(computed)) ? tier : computed;
}

/** One step for `deeper` or `lighter`, where there is a step to take. */
export function shiftTier(tier: Tier, decision: Decision): Tier {
  const step = decision === "deeper" ? 1 : decision === "lighter" ? -1 : 0;
  return Tier.options[rank(tier) + step] ?? tier;
}
