import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "./src/csv.js";

test("quotes commas, quotes and line breaks", () => {
  assert.equal(toCsv([["a,b", 'say "hi"', "x\ny", "x\ry"]]), '"a,b","say ""hi""","x\ny","x\ry"\r\n');
});

test("leaves other fields bare", () => {
  assert.equal(toCsv([["a b", 0, null, false]]), "a b,0,,false\r\n");
});
