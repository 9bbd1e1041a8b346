import { operations } from "@sluice/core/operations/operations";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { quickParse } from "./quick-parse.ts";

it("accepts and refuses as the schema does, before it is compiled and after", () => {
  const { input } = operations.updateFlow;
  const field = fc.constantFrom(...Object.keys(input.shape), "__proto__", "unknown");
  const value = fc.oneof(fc.string(), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(fc.dictionary(field, value, { maxKeys: 2 }), (fields) => {
    const given = { flowId: "SL-1", ...fields };
    const [quick, plain] = [quickParse(input, given), input.safeParse(given, { reportInput: true })];
    // As text, since hashes depend on the order of keys.
    expect(JSON.stringify(quick.data)).toBe(JSON.stringify(plain.data));
    expect(quick.error?.issues).toEqual(plain.error?.issues);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
