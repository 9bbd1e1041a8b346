import assert from "node:assert/strict";
import { test } from "node:test";
import { billingDay } from "../src/billing.js";

test("bills on the same day of each month", () => {
  assert.equal(billingDay("2025-11-15", 2), "2026-01-15");
});
