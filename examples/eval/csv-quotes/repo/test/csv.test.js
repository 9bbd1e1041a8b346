import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "../src/csv.js";

test("ends each row with CRLF", () => {
  assert.equal(
    toCsv([
      ["a", 1],
      ["b", 2],
    ]),
    "a,1\r\nb,2\r\n",
  );
});
