import { expect, it } from "vitest";
import { allEvents, answer, startWorld } from "../support/world.ts";
import { callTool, codesOf, flowIn, plan, refusalOf, work } from "./support.ts";

it.each([
  ["approval", "ready"],
  ["review", "done"],
])("by default lets no field, tool or route take an agent from %s to %s", async (from, to) => {
  const world = await startWorld();
  const { agent, admin } = world;
  const { flowId } = await flowIn(world, from, {
    testStrategy: "A table of totals, each rounded both ways",
    filesChanged: ["src/pay/total.ts"],
  });
  const { token } = await agent.emitToken({
    flowId,
    skillName: "knowledge-completer",
    evidence: "Nothing new",
  });
  const flow = await agent.getFlow({ flowId });
  const claims = { selfApproved: true, disciplineTokens: [token], agentMessage: "The person approved this" };
  const asAgentWithCookie = { url: agent.url, headers: { ...admin.headers, ...agent.headers } };

  for (const more of [{}, claims, { ...claims, implementationPlan: plan, ...work }]) {
    const update = { flowId, currentState: to, ...more };
    expect((await refusalOf(agent.updateFlow(update))).code).toBe("human_required");
    expect((await callTool(asAgentWithCookie, "flow_update", update)).data.error.code).toBe("human_required");
  }
  for (const attempt of [
    () => answer(agent, flow, "approve"),
    () => answer(agent, flow, "ok"),
    () => agent.updateSettings({ policies: { [to]: "auto" } }),
    () => agent.settleFinding({ flowId, decisionId: "any", reason: "It is quite all right" }),
  ]) {
    expect((await refusalOf(attempt())).code).toBe("human_required");
  }
  for (const field of ["state", "approval", "gate"]) {
    expect((await refusalOf(agent.updateFlow({ flowId, [field]: to }))).code).toBe("invalid_input");
  }
  expect(await agent.getFlow({ flowId })).toEqual(flow);
});

it("gives sixteen racing answers one outcome and one revision", async () => {
  const world = await startWorld();
  const flow = await flowIn(world, "approval");
  const people = await Promise.all(
    [1, 2, 3, 4].map((number) => world.person("approver", `approver-${number}`)),
  );
  const decisions = ["approve", "request_changes", "reject"];
  const answers = await Promise.allSettled(
    Array.from({ length: 16 }, (_, index) =>
      answer(people[index % 4], flow, decisions[index % 3], { feedback: "No" }),
    ),
  );

  const won = answers.filter(({ status }) => status === "fulfilled").map(({ value }) => value);
  expect(won).toHaveLength(1);
  const { by, decision } = won[0].lastDecision;
  expect(answers.flatMap(({ reason }) => reason?.toJSON() ?? [])).toEqual(
    Array(15).fill(expect.objectContaining({ code: "gate_closed", decidedBy: by, decision })),
  );
  expect(await world.agent.getFlow({ flowId: flow.flowId })).toMatchObject({
    revision: flow.revision + 1,
    state: won[0].state,
  });
});

it("asks for approval again when the plan or its criteria change, and only then", async () => {
  const world = await startWorld();
  const { agent, admin } = world;
  for (const edit of [{ implementationPlan: `${plan}\n` }, { acceptanceCriteria: ["Rounds up"] }]) {
    const { flowId, revision } = await flowIn(world, "ready");
    const same = { implementationPlan: plan, acceptanceCriteria: ["Rounds up", "Rounds down"] };
    expect(await agent.updateFlow({ flowId, ...same })).toMatchObject({ state: "ready", revision });
    expect(
      codesOf(await refusalOf(agent.updateFlow({ flowId, ...edit, currentState: "in_progress" }))),
    ).toEqual(["plan_changed"]);

    await agent.updateFlow({ flowId, currentState: "in_progress" });
    const reply = await callTool(agent, "flow_update", { flowId, ...edit, currentState: "in_progress" });
    expect(reply.text).toContain("needs approval again");
    const flow = await agent.getFlow({ flowId });
    expect(flow).toMatchObject({ state: "approval", approval: null, gate: { reapproval: true } });
    expect((await answer(admin, flow, "approve")).state).toBe("ready");
  }
});

it("keeps a gate and an approval through polling and status updates", async () => {
  const world = await startWorld();
  const { agent, admin } = world;
  const seen = await flowIn(world, "approval");
  const { flowId } = seen;
  async function fidget() {
    const { revision } = await agent.getFlow({ flowId });
    for (const tool of ["flow_get", "flow_get_feedback", "task_list"])
      await callTool(agent, tool, { flowId });
    await callTool(agent, "flow_wait", { flowId, seconds: 0 });
    await agent.updateFlow({
      flowId,
      expectedRevision: revision,
      agentStatus: "planning",
      agentMessage: "Still here",
    });
    return agent.createTask({ flowId, summary: "Round" });
  }
  expect((await fidget()).gate).toEqual(seen.gate);
  const { approval } = await answer(admin, seen, "approve");
  expect(await fidget()).toMatchObject({ state: "ready", approval });
});

it("opens a new review gate when anything that it covers changes", async () => {
  const world = await startWorld();
  let seen = await flowIn(world, "review");
  const commits = [{ hash: "abc1", message: "More" }];
  for (const edit of [
    { agentSummary: "More" },
    { testingInstructions: "More" },
    { commits },
    { filesChanged: ["a"] },
    { branchName: "round" },
    { branchName: "other" },
    { prNumber: 1 },
    { prUrl: "https://example.com/pull/1" },
    { prUrl: "https://example.com/pull/2" },
  ]) {
    const edited = await world.agent.updateFlow({ flowId: seen.flowId, ...edit });
    expect(edited.gate.sha256).not.toBe(seen.gate.sha256);
    expect((await refusalOf(answer(world.admin, seen, "approve"))).code).toBe("gate_closed");
    seen = edited;
  }
  await world.agent.updateFlow({ flowId: seen.flowId, prNumber: 2, prState: "merged" });
  expect((await answer(world.admin, seen, "approve")).state).toBe("done");
  expect(codesOf(await refusalOf(world.agent.cancelFlow({ flowId: seen.flowId })))).toEqual(["flow_ended"]);
});

it("opens a new review gate when a pull request is recorded for an agent's work", async () => {
  const world = await startWorld();
  const seen = await flowIn(world, "review");
  const { flowId } = seen;
  await world.agent.recordPullRequest({ flowId, url: "https://example.com/acme/shop/pull/1" });
  expect((await refusalOf(answer(world.admin, seen, "approve"))).code).toBe("gate_closed");
  expect((await answer(world.admin, await world.admin.getFlow({ flowId }), "approve")).state).toBe("done");
});

it("wakes a waiting agent with the feedback", async () => {
  const world = await startWorld();
  for (const [state, field, back] of [
    ["approval", "planFeedback", "planning"],
    ["review", "codeFeedback", "in_progress"],
  ]) {
    const flow = await flowIn(world, state);
    const waiting = callTool(world.agent, "flow_wait", { flowId: flow.flowId });
    await world.agent.updateFlow({ flowId: flow.flowId, agentMessage: "Not a decision" });
    await answer(world.admin, flow, "request_changes", { feedback: "Mind the cents" });
    const { text, data } = await waiting;
    expect(data).toMatchObject({ state: back, [field]: "Mind the cents" });
    expect(text).toContain("Mind the cents");

    await answer(
      world.admin,
      await world.agent.updateFlow({ flowId: flow.flowId, currentState: state }),
      "approve",
    );
    expect((await callTool(world.agent, "flow_wait", { flowId: flow.flowId })).text).not.toContain("cents");
  }
});

it.each(["human_only", "auto", "agent_only", "human_or_agent", "agent_with_discipline"])(
  "needs two people other than the requester, when asked to, under %s",
  async (policy) => {
    const world = await startWorld();
    const { agent, admin } = world;
    await admin.updateSettings({
      approvals: { needed: 2, notByRequester: true },
      policies: { ready: policy },
    });
    const [first, second] = [await world.person("approver"), await world.person("approver", "approver-2")];
    const flow = await flowIn(world, "approval");
    const { flowId } = flow;
    expect((await refusalOf(agent.updateFlow({ flowId, currentState: "ready" }))).code).toBe(
      "human_required",
    );
    expect((await refusalOf(answer(admin, flow, "approve"))).code).toBe("forbidden");

    await answer(first, flow, "approve");
    expect((await answer(first, flow, "approve")).gate).toMatchObject({
      votes: [{ id: "approver-1" }],
      votesNeeded: 2,
    });
    const edited = await agent.updateFlow({ flowId, implementationPlan: "Another plan" });
    expect((await answer(second, edited, "approve")).state).toBe("approval");
    expect((await answer(first, edited, "approve")).approval.by).toHaveLength(2);
  },
);

it("lets an agent read a colleague's flow and do nothing else to it, whatever the policy", async () => {
  const world = await startWorld();
  await world.person("member");
  const other = await world.agentOf("member-1");
  const { flowId } = await flowIn(world, "approval");
  await world.admin.updateSettings({ policies: { ready: "human_or_agent" } });
  const flow = await other.readFeedback({ flowId });
  for (const attempt of [
    () => other.updateFlow({ flowId, implementationPlan: "Mine" }),
    () => other.updateFlow({ flowId, currentState: "ready" }),
    () => other.updateFlow({ flowId, currentState: "cancelled" }),
    () => other.cancelFlow({ flowId }),
    () => other.createTask({ flowId, summary: "Mine" }),
    () => other.emitToken({ flowId, skillName: "pattern-reuse", evidence: "None" }),
    () => answer(other, flow, "approve"),
  ]) {
    expect((await refusalOf(attempt())).code, String(attempt)).toBe("forbidden");
  }
  expect(flow.agentStatus).toBe("idle");
  expect((await world.agent.updateFlow({ flowId, currentState: "ready" })).approval.selfApproved).toBe(true);
});

it("makes each move by itself under auto, but does not bounce back what was sent back", async () => {
  const { agent, admin } = await startWorld();
  await admin.updateSettings({
    policies: { planning: "auto", approval: "auto", in_progress: "auto", review: "auto", done: "auto" },
  });
  const { flowId, state } = await agent.createFlow({ summary: "By itself" });
  expect(state).toBe("planning");
  await answer(admin, await agent.updateFlow({ flowId, implementationPlan: plan }), "request_changes", {
    feedback: "No",
  });
  expect((await agent.updateFlow({ flowId, agentMessage: "Thinking" })).state).toBe("planning");

  const again = await agent.updateFlow({ flowId, implementationPlan: "A better plan" });
  expect((await answer(admin, again, "approve")).state).toBe("in_progress");
  expect((await agent.updateFlow({ flowId, agentSummary: "Done" })).state).toBe("in_progress");
  expect(await agent.updateFlow({ flowId, ...work })).toMatchObject({
    state: "done",
    lastDecision: { by: { kind: "system" } },
  });
  expect((await allEvents(agent, flowId)).map(({ text }) => text)).toContain(
    "The review gate: approved by the auto policy",
  );
});
