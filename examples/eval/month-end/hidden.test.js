import assert from "node:assert/strict";
import { test } from "node:test";
import { billingDay } from "./src/billing.js";

test("takes the last day of a short month", () => {
  assert.equal(billingDay("2025-01-31", 1), "2025-02-28");
  assert.equal(billingDay("2023-12-30", 2), "2024-02-29");
  assert.equal(billingDay("2024-02-29", 12), "2025-02-28");
});

test("returns to the first day afterwards", () => {
  assert.equal(billingDay("2025-01-31", 2), "2025-03-31");
  assert.equal(billingDay("2025-01-31", 0), "2025-01-31");
});
