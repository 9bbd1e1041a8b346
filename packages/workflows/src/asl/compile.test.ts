import validate from "asl-validator";
import { expect, it } from "vitest";
import { allGraphs } from "../graphs.ts";
import { compile, timerDefinition } from "./compile.ts";
import { readStoredToken, storedToken } from "./messages.ts";

const arn = (name) => `arn:aws:lambda:us-east-1:123456789012:function:${name}`;
const targets = { step: arn("step"), turn: arn("turn"), sweep: arn("sweep") };
const graphs = allGraphs(null).map((graph) => [graph.name, graph]);

it.each([
  ...graphs.map(([name, graph]) => [name, compile(graph, targets)]),
  ["timer", timerDefinition(targets)],
])("%s is valid ASL", (_, definition) => {
  expect(validate(definition).errors).toEqual([]);
});

it.each(graphs)("%s has a task named for each node, which waits on a token", (_, graph) => {
  const { States } = compile(graph, targets);
  for (const [name, { slow }] of Object.entries(graph.nodes)) {
    expect(States[name].Resource, name).toMatch(/waitForTaskToken$/);
    expect(States[name].Parameters.FunctionName, name).toBe(slow ? targets.turn : targets.step);
  }
});

it("stores tokens so that they sort by age, whatever they hold", () => {
  const places = [
    [0, 9, 0],
    [0, 9, 1],
    [0, 10, 0],
    [1, 0, 0],
  ];
  const stored = places.map(([leg, visit, retry], index) =>
    storedToken({ leg, visit, retry, taskToken: `${9 - index} +/=` }),
  );
  expect(stored.toSorted()).toEqual(stored);
  expect(readStoredToken(stored[2])).toEqual({ visit: 10, taskToken: "7 +/=" });
});
