import { storeContract } from "@sluice/testkit/contracts/store";
import { describe, expect, it } from "vitest";
import { failuresIn, outcomesOf } from "./support.ts";
import { createMemoryStore } from "./world/storage.ts";

it("keeps the promises on a handful of seeds", async () => {
  const outcomes = await outcomesOf("--seeds", 10);
  expect(failuresIn(outcomes)).toEqual([]);
  expect(new Set(outcomes.map(({ fingerprint }) => fingerprint)).size).toBe(10);
});

describe("the simulated store", () => {
  const methods = Object.entries(createMemoryStore());
  const store = Object.fromEntries(
    methods.map(([name, method]) => [name, async (...args) => method(...args)]),
  );
  storeContract(() => store);
});
