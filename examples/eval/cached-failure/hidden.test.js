import assert from "node:assert/strict";
import { test } from "node:test";
import { cached } from "./src/cached.js";

test("shares one failure, tries again, and keeps the success", async () => {
  let loads = 0;
  const get = cached(async () => {
    if (++loads === 1) throw new Error("offline");
    return loads;
  });
  await Promise.all([assert.rejects(get("a"), /offline/), assert.rejects(get("a"), /offline/)]);
  assert.deepEqual(await Promise.all([get("a"), get("a")]), [2, 2]);
  assert.equal(await get("a"), 2);
});
