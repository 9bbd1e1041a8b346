import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";

// A node runs again from its top after every wait, and has to ask for the same things each time.
it("keeps the clock and chance out of the pipeline's nodes and rules", () => {
  const files = globSync(join(import.meta.dirname, "../../../{core,workflows}/src/pipeline/**/*.ts"));
  const sources = files.filter((file) => !file.endsWith(".test.ts"));
  expect(sources.length).toBeGreaterThan(20);
  expect(sources.filter((file) => /\bDate\b|\.now\(|random/.test(readFileSync(file, "utf8")))).toEqual([]);
});
