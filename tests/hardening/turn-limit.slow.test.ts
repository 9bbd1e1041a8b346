import { expect, it } from "vitest";
import { callingWorld, read, repos, result } from "../agent-call/support.ts";

// The call that goes on past its 200th turn is in tests/agent-call.
it("takes an agent call's result on its 200th turn", async () => {
  const world = await callingWorld(({ turn }) => (turn < 200 ? { tools: [read] } : { result }));
  const { results } = await world.start();
  for (let turn = 1; turn < 200; turn++) await world.answerJob();
  expect(await results()).toEqual([{ result, repos }]);
  expect(world.scripted.requests).toHaveLength(200);
});
