import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDuration } from "../src/duration.js";

test("reads one part", () => {
  assert.equal(parseDuration("90s"), 90_000);
});
