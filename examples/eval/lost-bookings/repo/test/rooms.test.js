import assert from "node:assert/strict";
import { test } from "node:test";
import { busyTimes } from "../src/rooms.js";

test("joins bookings that touch", () => {
  assert.deepEqual(
    busyTimes([
      [0, 30],
      [30, 60],
    ]),
    [[0, 60]],
  );
});
