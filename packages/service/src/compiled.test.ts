import { operations } from "@sluice/core/operations/operations";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { compiledIfBusy } from "./compiled.ts";

const afterUses = (schema, uses) => Array.from({ length: uses }, () => compiledIfBusy(schema)).at(-1);

it("compiles a schema only once it is busy, and then accepts and refuses the same", () => {
  const { input } = operations.updateFlow;
  expect(afterUses(input, 10)).toBe(input);
  const compiled = afterUses(input, 100);
  expect(compiled).not.toBe(input);

  const field = fc.constantFrom(...Object.keys(input.shape), "__proto__", "unknown");
  const value = fc.oneof(fc.string(), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(fc.dictionary(field, value, { maxKeys: 2 }), (fields) => {
    const given = { flowId: "SL-1", ...fields };
    const [fast, plain] = [compiled, input].map((schema) => schema.safeParse(given));
    expect(JSON.stringify(fast.data)).toBe(JSON.stringify(plain.data));
    expect(fast.error?.issues).toEqual(plain.error?.issues);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
