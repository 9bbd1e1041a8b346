import assert from "node:assert/strict";
import { test } from "node:test";
import { busyTimes } from "./src/rooms.js";

test("keeps the end of the longer booking", () => {
  assert.deepEqual(
    busyTimes([
      [0, 120],
      [10, 20],
      [100, 110],
    ]),
    [[0, 120]],
  );
});

test("leaves the bookings as they were", () => {
  const bookings = [
    [20, 60],
    [0, 30],
  ];
  const before = structuredClone(bookings);
  assert.deepEqual(busyTimes(bookings), [[0, 60]]);
  assert.deepEqual(bookings, before);
});
