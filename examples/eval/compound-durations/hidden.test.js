import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDuration } from "./src/duration.js";

test("adds the parts", () => {
  assert.equal(parseDuration("1h30m"), 5_400_000);
  assert.equal(parseDuration("2m 500ms"), 120_500);
  assert.equal(parseDuration("0s"), 0);
});

test("refuses what is only partly a duration", () => {
  for (const text of ["", "1h30", "about 1h", "1h and 2m", "1d", "-1h"]) {
    assert.throws(() => parseDuration(text), RangeError);
  }
});
