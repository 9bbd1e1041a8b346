import { expect, it } from "vitest";
import { policies, worstCaseCalls } from "./policy.ts";

it.each([
  ["light", 4, 13, 18, 12],
  ["standard", 23, 22, 46, 38],
  ["deep", 27, 22, 50, 42],
])("caps %s at its worst case", (tier, design, implement, total, oneTrack) => {
  expect(worstCaseCalls(tier, { track: "both", needsUX: true })).toEqual({ design, implement, total });
  expect(worstCaseCalls(tier, { track: "frontend", needsUX: true }).total).toBe(oneTrack);
  expect(policies[tier].callCap).toEqual({ design, implement });
});
