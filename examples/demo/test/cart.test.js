import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";
import { receipt } from "../src/receipt.js";

const tea = { name: "Tea", priceCents: 250, quantity: 4 };

test("adds up the lines", () => {
  assert.equal(total([tea, { name: "Jam", priceCents: 399, quantity: 1 }]), 1399);
});

test("prints the discount on the receipt", () => {
  assert.equal(receipt([tea], 50), "4 x Tea $10.00\n50% off -$5.00\nTotal $5.00");
});
