import { expect, it } from "vitest";
import { flowWorld, refusal } from "./support.ts";

/** Each level refers twice to the next, so a check takes 2 to the power of 40 steps. */
const doubling = Object.fromEntries(
  Array.from({ length: 41 }, (_, level) => {
    const next = { $ref: `#/$defs/d${level + 1}` };
    return [`d${level}`, level < 40 ? { allOf: [next, next] } : {}];
  }),
);

it("refuses a schema that is invalid, reaches outside itself or never ends", async () => {
  const { flow, url } = await flowWorld();
  for (const [response_schema, message] of [
    [{ type: "text" }, /type/],
    [{ properties: { a: { required: "b" } } }, /properties\.a\.required/],
    [{ pattern: "(" }, /regular expression/],
    [{ properties: { a: { $ref: `${url}/openapi.json` } } }, /nothing is fetched/],
    [{ properties: { a: { $ref: "#/$defs/gone" } } }, /points at nothing/],
    [{ $ref: "#" }, /loop/],
    [{ $ref: "#/$defs/d0", $defs: doubling }, /took over/],
    [{ description: "x".repeat(70_000) }, /64 KB/],
  ]) {
    expect((await refusal(flow.run("Find", { response_schema }))).message).toMatch(message);
    const steps = [{ step_id: "a", task: "Find", response_schema }];
    expect((await refusal(flow.update(steps))).message).toMatch(message);
  }
  expect((await flow.summary()).revision).toBe(1);
});

it("bounds a pattern that explodes, and fails only that step", async () => {
  const { flow } = await flowWorld();
  const response_schema = { type: "string", pattern: "^(a+)+$" };
  const answer = async (structured_result) =>
    flow.resume(await flow.run("Spell", { response_schema }), undefined, { structured_result });
  expect(await answer(`${"a".repeat(60)}!`)).toMatchObject({
    steps: [{ status: "failed" }],
    note: expect.stringContaining("Simplify its patterns"),
  });
  expect((await answer("aaa")).result.schema_validated).toBe(true);
});

it("checks recursive schemas, inherited names and results of a megabyte", async () => {
  const { flow } = await flowWorld();
  const fits = async (response_schema, value) =>
    (await flow.resume(await flow.run("Give", { response_schema }), JSON.stringify(value))).result
      .schema_validated;
  const tree = { type: "object", properties: { children: { type: "array", items: { $ref: "#" } } } };
  expect(await fits(tree, { children: [{ children: [] }] })).toBe(true);
  expect(await fits(tree, { children: [{ children: 1 }] })).toBe(false);
  expect(await fits({ required: ["constructor"] }, {})).toBe(false);
  expect(await fits({ properties: { toString: { type: "string" } } }, {})).toBe(true);
  expect(await fits(tree, { children: Array.from({ length: 60_000 }, () => ({ children: [] })) })).toBe(true);
});
