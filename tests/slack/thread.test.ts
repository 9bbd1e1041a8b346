import { pipelineScript } from "@sluice/testkit/pipeline/script";
import { shown, textsOf } from "@sluice/testkit/slack/blocks";
import { expect, it } from "vitest";
import { failure, startTypoRun, takeJob } from "../runners/support.ts";
import { answer, flowWhen } from "../support/world.ts";
import { handleOn } from "../task-flows/support.ts";
import { channel, labelsOf, propose, startSlackWorld } from "./support.ts";

const keysOf = ({ slack }) => slack.messages.map(({ metadata }) => metadata.event_payload.key);

it("posts a 100 KB plan whole, within the limits, and mentions nobody", async () => {
  const world = await startSlackWorld({ limits: { postsPerSecond: 8 } });
  const hostile = '<!channel> & <@U1> @here <https://example.com|"safe"> &lt; ``` 挨拶 👋';
  const plan = Array.from({ length: 1400 }, (_, index) => `${index} ${hostile}`).join("\n");
  expect(Buffer.byteLength(plan)).toBeGreaterThan(100_000);
  const { flowId, displayId } = await propose(world, plan, hostile);
  await world.card("Approve");

  const parts = world.slack.messages.filter(({ text }) => text.startsWith("Plan, version 1"));
  const pieces = parts.flatMap(({ blocks }) => blocks.slice(1)).map((block) => shown([block]).slice(4, -4));
  expect(pieces.join("").replaceAll("\u200b", "")).toBe(
    `${plan}\n\n## Acceptance criteria\n- AC-1: It reads Hello.`,
  );
  expect(
    world.slack.messages.flatMap(({ blocks }) => textsOf(blocks)).every(({ verbatim }) => verbatim),
  ).toBe(true);
  const link = `${world.url}/flows/${flowId}`;
  expect(new Set(world.slack.active)).toEqual(
    new Set([`<${link}|${displayId}>`, `<${link}|Open in Sluice>`]),
  );
  expect(world.faults).toEqual([]);
});

it("takes the buttons from a gate that is answered in the console, or cancelled", async () => {
  const world = await startSlackWorld();
  const flow = await propose(world);
  await world.card("Approve");
  await answer(world.admin, flow, "approve");
  await world.message("Approved by admin-1");

  const { flowId } = await propose(world);
  await world.card("Approve");
  await world.admin.cancelFlow({ flowId });
  await world.message("the flow was cancelled");
  expect(world.slack.messages.flatMap(labelsOf)).toEqual([]);
});

it("holds up no flow and loses no decision while Slack is down", async () => {
  const world = await startSlackWorld();
  const approver = await world.colleague("approver");
  const { flowId } = await propose(world);
  const card = await world.card("Approve");

  world.slack.fault = () => "down";
  expect((await world.press(approver, card, "Approve")).status).toBe(200);
  const other = await propose(world, "Another plan.", "Answered in the console");
  expect(await answer(world.admin, other, "approve")).toMatchObject({ state: "ready" });
  await world.slack.until(() =>
    ["users.info", "chat.postMessage"].every((name) => world.slack.calls.includes(`${name} down`)),
  );
  await world.backend.restart();
  world.slack.fault = () => undefined;

  await flowWhen(world.admin, flowId, ({ state }) => state === "ready");
  await world.message("Approved by approver-2");
  await world.message("Answered in the console");
  expect(world.slack.messages.flatMap(labelsOf)).toEqual([]);
});

it.each([1, 3])("posts nothing twice when the reply to post %i is lost", async (lost) => {
  const world = await startSlackWorld();
  let posts = 0;
  world.slack.fault = (method) =>
    method === "chat.postMessage" && ++posts === lost ? "reply-lost" : undefined;
  const flow = await propose(world);
  await world.card("Approve");
  await answer(world.admin, flow, "approve");
  await world.message("Approved by admin-1");
  expect(world.slack.calls).toContain("chat.postMessage reply-lost");
  expect(keysOf(world)).toEqual(["root", "gate-1/part-0", "gate-1/card"]);
});

it("answers Slack while the store hangs, and keeps the decision", async () => {
  const world = await startSlackWorld();
  const approver = await world.colleague("approver");
  const { flowId } = await propose(world);
  const card = await world.card("Approve");

  const { promise: freed, resolve: free } = Promise.withResolvers();
  const { wire, service } = world.backend;
  const { get } = service.store;
  if (wire) wire.intercept = (call, send) => (call.service === "dynamodb" ? freed.then(send) : send());
  else service.store.get = (key) => freed.then(() => get(key));

  expect((await world.press(approver, card, "Approve")).status).toBe(200);
  free();
  await flowWhen(world.admin, flowId, ({ state }) => state === "ready");
});

it("reminds the channel of an open gate, once", async () => {
  const world = await startSlackWorld();
  await world.admin.updateSettings({ slack: { remindAfterHours: 0.0001 }, approvals: { needed: 2 } });
  const flow = await propose(world);
  expect(await world.message("is still waiting at the plan gate")).toMatchObject({ broadcast: true });
  await answer(world.admin, flow, "approve");
  await world.message("Approved so far");
  expect(keysOf(world)).toEqual(["root", "gate-1/part-0", "gate-1/card", "gate-1/reminder"]);
});

it("says what an admin must mend, and posts the open gate once that is done", async () => {
  const world = await startSlackWorld();
  const problems = async () => (await world.admin.getSlackStatus({})).problems;
  world.slack.channels.clear();
  await propose(world);
  await expect.poll(problems, { timeout: 30_000 }).toEqual([expect.stringContaining("/invite @Sluice")]);
  world.slack.channels.add(channel);
  await world.card("Approve");
  await expect.poll(problems, { timeout: 30_000 }).toEqual([]);

  await expect(world.admin.updateSettings({ slack: { channel: "#general" } })).rejects.toThrow(
    "a channel's id",
  );
});

it("starts a new thread when its message was deleted", async () => {
  const world = await startSlackWorld();
  const { flowId } = await propose(world);
  await world.card("Approve");
  world.slack.messages.length = 0;
  await world.admin.updateFlow({ flowId, implementationPlan: "Another plan." });
  await world.card("Approve");
  expect(keysOf(world)).toEqual(["root", "gate-2/part-0", "gate-2/card"]);
});

it.each([
  ["setup", "waits to be resumed", "can resume it"],
  ["config", "needs a new run", "start a new run"],
])("tells the channel of a %s halt and its cure, without its detail", async (cause, inSlack, toAgent) => {
  const world = await startSlackWorld({ script: pipelineScript() });
  const flowId = await startTypoRun(world);
  const runner = await world.runnerClient();
  const result = { ...failure("SCRIPTED detail"), cause };
  await runner.finishJob({ lease: (await takeJob(runner)).lease, result });
  expect(await world.message(`has halted, and ${inSlack}`)).toMatchObject({ broadcast: true });
  expect((await world.agent.getFlow({ flowId })).next).toContain(toAgent);
  expect(JSON.stringify(world.slack.messages)).not.toContain("SCRIPTED detail");
});

it("keeps one message current for a task flow", async () => {
  const world = await startSlackWorld();
  const flow = handleOn(world.agent, "job");
  await flow.create({ description: "Survey <!here>" });
  await world.message("Task flow: running");
  await flow.cancel();
  await world.message("Task flow: cancelled");
  expect([keysOf(world), world.slack.active.includes("<!here>")]).toEqual([["root"], false]);
});
