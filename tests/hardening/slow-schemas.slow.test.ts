import { expect, it } from "vitest";
import { outcomeOf } from "../access/support.ts";
import { passMinutes } from "../agents/support.ts";
import { flowWorld, handleOn } from "../task-flows/support.ts";

it("turns away an owner whose schemas keep holding the thread, for a while, and nobody else", async () => {
  const world = await flowWorld();
  const response_schema = { type: "string", pattern: "^(a+)+$" };
  const answer = async (flow, structured_result) =>
    flow.resume(await flow.run("Spell", { response_schema }), undefined, { structured_result });
  // A megabyte earns the longest time limit.
  const exploding = `${"a".repeat(1_000_000)}!`;

  let outcome = "done";
  for (let calls = 0; calls < 20 && outcome === "done"; calls++) {
    outcome = await outcomeOf(answer(world.flow, exploding));
  }
  expect(outcome).toBe("rate_limited");

  const theirs = handleOn(await world.person("member"), "theirs");
  await theirs.create();
  expect((await answer(theirs, "aaa")).result.schema_validated).toBe(true);
  passMinutes(1);
  expect((await answer(world.flow, "aaa")).result.schema_validated).toBe(true);
});
