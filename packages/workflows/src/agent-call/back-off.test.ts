import { expect, it } from "vitest";
import { afterFailure } from "./back-off.ts";

function failUntilHalt(lost) {
  const pauses = [];
  for (let memory = { retry: null }; ; ) {
    const next = afterFailure(memory, { message: "529 Overloaded", lost }, 0);
    if (next.halt) return { pauses, ...next };
    memory = next.memory;
    pauses.push(memory.retry.at);
  }
}

it("backs off for minutes, then halts and lets a resume start afresh", () => {
  const { pauses, halt, memory } = failUntilHalt(false);
  expect(pauses).toHaveLength(9);
  expect(pauses.reduce((a, b) => a + b)).toBeGreaterThan(120_000);
  expect(halt).toMatchObject({
    haltedBy: "model-unavailable",
    detail: expect.stringContaining("529 Overloaded"),
  });
  expect(memory.retry).toBeNull();
});

it("gives up sooner on attempts that cost money", () => {
  expect(failUntilHalt(true).pauses).toHaveLength(3);
});
