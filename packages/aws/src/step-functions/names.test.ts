import { expect, it } from "vitest";
import { legName } from "./names.ts";

const flowId = "flow_mxk3q2ab0123456789abcd";
const nameOf = (key, epoch = 1, leg = 0) => legName({ execution: { flowId, key, epoch, graph: "g" }, leg });

it("shows the flow and the place", () => {
  expect(nameOf("pipeline/design/planner")).toMatch(`${flowId}_pipeline-design-planner_1-0_`);
});

it("gives every key, epoch and leg a name of its own that AWS accepts", () => {
  const long = "x".repeat(500);
  const names = [
    ...["a/b", "a-b", "a b", "é", "漢", `1${long}`, `2${long}`].map((key) => nameOf(key)),
    nameOf(long, 11, 1),
    nameOf(long, 1, 11),
  ];
  expect(new Set(names).size).toBe(names.length);
  for (const name of names) expect(name).toMatch(/^[\w-]{1,80}$/);
});
