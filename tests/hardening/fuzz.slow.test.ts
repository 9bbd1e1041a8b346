import { expect, it } from "vitest";
import { fuzz, targets } from "./fuzz.ts";

const seeds = (process.env.FUZZ_SEEDS ?? "1").split(",").map(Number);

it.each(seeds)(
  "no input to a route or a tool causes a fault (seed %i)",
  { timeout: 400_000 },
  async (seed) => {
    const { faults, accepted } = await fuzz(seed, 12);
    expect(faults.join("\n\n")).toBe("");
    // Inputs that were all refused at the door would prove nothing.
    expect(accepted.size).toBeGreaterThan(targets.length * 0.7);
  },
);
