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

const shifts: Partial<Record<Decision, number>> = { deeper: 1, lighter: -1 };

/** One tier up for `deeper` and down for `lighter`, where there is one. */
export function shiftTier(tier: Tier, decision: Decision): Tier {
  return Tier.options[rank(tier) + (shifts[decision] ?? 0)] ?? tier;
}
