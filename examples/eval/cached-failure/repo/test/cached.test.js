import assert from "node:assert/strict";
import { test } from "node:test";
import { cached } from "../src/cached.js";

test("loads a key once", async () => {
  let loads = 0;
  const get = cached(async () => ++loads);
  assert.deepEqual([await get("a"), await get("a"), await get("b")], [1, 1, 2]);
});
