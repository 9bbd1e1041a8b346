import { createClient } from "@sluice/client/client";
import { httpBlobs } from "@sluice/runner/http-dispatcher";
import { expect, it } from "vitest";
import { answer, startWorld } from "../support/world.ts";
import { codesOf, flowIn, refusalOf } from "./support.ts";

it("gives a check only to the project's runners, and only once the plan is approved", async () => {
  const world = await startWorld();
  const { agent, admin, url } = world;
  const flow = await flowIn(world, "approval");
  const { flowId } = flow;
  const packs = [await httpBlobs(agent).upload(Buffer.from("No runner opens this"))];
  const check = {
    flowId,
    command: "npm test",
    base: { name: "shop", commit: "a".repeat(40), tree: "b".repeat(40), packs },
  };
  expect(codesOf(await refusalOf(agent.startRunnerCheck(check)))).toEqual(["not_approved"]);

  await answer(admin, flow, "approve");
  const { checkId } = await agent.startRunnerCheck(check);
  const ownMachine = createClient({ url, key: (await agent.createFlowRunnerToken({ flowId })).secret });
  expect((await ownMachine.claimJob({})).job).toBeNull();
  expect((await (await world.runnerClient()).claimJob({ wait: 5 })).job.spec.checks).toMatchObject([
    { run: "npm test" },
  ]);
  expect((await agent.getRunnerCheck({ flowId, checkId })).status).toBe("running");

  await agent.cancelFlow({ flowId });
  expect((await agent.getRunnerCheck({ flowId, checkId })).status).toBe("withdrawn");
});
