import { expect, it } from "vitest";
import { drawGraph } from "./step-graph.ts";

const draw = (needs) =>
  drawGraph(Object.entries(needs).map(([step_id, depends_on]) => ({ step_id, depends_on }))).map(
    ({ step, drawing }) => `${step.step_id} ${drawing}`,
  );

it("draws a fan-out and its join, with each step after what it depends on", () => {
  expect(draw({ j: ["b", "c", "d"], a: [], b: ["a"], c: ["a"], d: ["a"] })).toEqual([
    "a ●",
    "b ├─●",
    "c ├─│─●",
    "d ● │ │",
    "j ●─┴─╯",
  ]);
});

it("keeps a step from seeming to follow one that it does not depend on", () => {
  expect(draw({ a: [], b: ["a"], c: [], d: [] })).toEqual(["a ●", "b ●", "c   ●", "d ●"]);
});

it("leaves out the lines of a graph too wide to follow", () => {
  const roots = Array.from({ length: 30 }, (_, index) => `r${index}`);
  expect(draw({ ...Object.fromEntries(roots.map((id) => [id, []])), j: roots }).at(-1)).toBe("j ●");
});
