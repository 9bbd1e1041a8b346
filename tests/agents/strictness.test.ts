import { expect, it } from "vitest";
import { answer, startWorld } from "../support/world.ts";
import { codesOf, flowIn, plan, refusalOf, work } from "./support.ts";

const commits = [{ hash: "abc1", message: "Add a docker file" }];
const docsCommits = [{ hash: "abc2", message: "Docs: say how totals round" }];
const verified = (...ids) => ({ acVerification: ids.map((acId) => ({ acId, status: "pass" })) });

// What happens on entering review at levels 1 to 5: nothing (.), advice (w) or a refusal (X).
const table = [
  ["taskTracking", "..wXX", {}],
  ["taskTracking", "...wX", { tasks: ["done", "todo"] }],
  ["taskTracking", ".....", { tasks: ["done"] }],
  ["gitDiscipline", ".....", { gitEnabled: false }],
  ["gitDiscipline", "...XX", {}],
  ["gitDiscipline", "....X", { branchName: "b", commits }],
  ["gitDiscipline", "....X", { branchName: "b", prUrl: "https://example.com/1" }],
  ["gitDiscipline", ".....", { branchName: "b", prUrl: "https://example.com/1", commits }],
  ["docsUpdate", "..wwX", { commits }],
  ["docsUpdate", "..wwX", { commits: docsCommits, filesChanged: ["src/docs.ts"] }],
  ["docsUpdate", ".....", { commits: docsCommits, filesChanged: ["README.MD"] }],
  ["docsUpdate", ".....", { commits: docsCommits }],
  ["reviewRequired", "...XX", verified("AC-1")],
  ["reviewRequired", "....X", verified("AC-1", "AC-2")],
];

it("holds a flow to each level of each setting on its way to review", async () => {
  const world = await startWorld();
  const { agent, admin } = world;
  const lax = { taskTracking: 1, gitDiscipline: 1, docsUpdate: 1, reviewRequired: 1 };
  for (const [setting, expected, { tasks = [], gitEnabled = true, ...fields }] of table) {
    const { flowId } = await flowIn(world, "in_progress");
    for (const [index, status] of tasks.entries()) {
      await agent.createTask({ flowId, summary: "A task" });
      await agent.updateTask({ flowId, taskId: `T-${index + 1}`, status });
    }
    let seen = "";
    for (const level of [1, 2, 3, 4, 5]) {
      await admin.updateSettings({ gitEnabled, strictness: { ...lax, [setting]: level } });
      const reply = await agent
        .updateFlow({ flowId, currentState: "review", ...work, ...fields })
        .catch((error) => error);
      seen += reply.code === "conditions_unmet" ? "X" : reply.advice.length > 0 ? "w" : ".";
      if (reply.state === "review") await agent.updateFlow({ flowId, currentState: "in_progress" });
    }
    expect(seen, `${setting} with ${JSON.stringify({ tasks, ...fields })}`).toBe(expected);
  }
});

it.each(["an earlier", "the same"])(
  "counts a branch and a docs commit that came in %s call",
  async (call) => {
    const world = await startWorld();
    const { agent, admin } = world;
    await admin.updateSettings({ gitEnabled: true, strictness: { gitDiscipline: 5, docsUpdate: 5 } });
    const git = { branchName: "b", prUrl: "https://example.com/1", commits: docsCommits };
    const [earlier, same] = call === "the same" ? [{}, git] : [git, {}];
    const { flowId } = await flowIn(world, "in_progress", earlier);
    expect((await agent.updateFlow({ flowId, currentState: "review", ...work, ...same })).state).toBe(
      "review",
    );
  },
);

it("asks for criteria at planRequired 5, and does not let an edit take them away again", async () => {
  const { agent, admin } = await startWorld();
  const { flowId } = await agent.createFlow({ summary: "No criteria" });
  const submit = { flowId, currentState: "approval", implementationPlan: plan };
  for (const planRequired of [1, 2, 3, 4, 5]) {
    await admin.updateSettings({ strictness: { planRequired } });
    await agent.updateFlow({ flowId, currentState: "planning" });
    const reply = await agent.updateFlow(submit).catch((error) => error);
    expect(reply.state ?? reply.message).toMatch(planRequired < 5 ? /^approval$/ : /acceptanceCriteria/);
  }
  await agent.updateFlow({ ...submit, acceptanceCriteria: ["Rounds"] });
  expect(codesOf(await refusalOf(agent.updateFlow({ flowId, acceptanceCriteria: [] })))).toEqual([
    "missing_field",
  ]);
});

it("answers `sluice check` by flowRequired, for the branch's flow or else the caller's own", async () => {
  const world = await startWorld();
  const { agent, admin } = world;
  const verdicts = [];
  for (const flowRequired of [1, 2, 3, 4, 5]) {
    await admin.updateSettings({ strictness: { flowRequired } });
    verdicts.push((await agent.checkWork({})).verdict);
  }
  expect(verdicts).toEqual(["pass", "pass", "advice", "warn", "fail"]);

  const waiting = await flowIn(world, "approval", { branchName: "waiting" });
  const working = await flowIn(world, "in_progress");
  await expect
    .poll(() => agent.checkWork({ branch: "main" }))
    .toMatchObject({ verdict: "pass", flow: { flowId: working.flowId } });
  expect(await agent.checkWork({ branch: "waiting" })).toMatchObject({
    verdict: "fail",
    flow: { flowId: waiting.flowId },
  });
  expect(await (await world.person("member")).checkWork({ branch: "main" })).toMatchObject({
    verdict: "fail",
    flow: null,
  });

  await agent.updateFlow({ flowId: working.flowId, implementationPlan: "Something else" });
  expect((await agent.checkWork({})).verdict).toBe("fail");
});

it("with git on, keeps a flow from done until a person has settled each finding", async () => {
  const world = await startWorld();
  const { agent, admin } = world;
  await admin.updateSettings({ gitEnabled: true });
  const record = { title: "Money is held in cents", text: "No floats.", globs: ["src/pay/**"] };
  const { decisionId, status } = await agent.createDecision(record);
  expect(status).toBe("proposed");
  expect((await refusalOf(agent.createDecision({ ...record, status: "accepted" }))).code).toBe(
    "human_required",
  );

  let flow = await flowIn(world, "review");
  const { flowId } = flow;
  expect((await refusalOf(answer(admin, flow, "approve"))).message).toContain("filesChanged");
  flow = await agent.updateFlow({ flowId, filesChanged: ["src/pay/total.ts", "README.md"] });
  expect(flow.findings).toEqual([]);
  await admin.updateDecision({ decisionId, status: "accepted" });
  expect(codesOf(await refusalOf(answer(admin, flow, "approve")))).toEqual(["adr_findings_open"]);

  expect((await refusalOf(admin.settleFinding({ flowId, decisionId, reason: "   Fine   " }))).code).toBe(
    "invalid_input",
  );
  await admin.settleFinding({ flowId, decisionId, reason: "Still in cents" });
  flow = await agent.updateFlow({ flowId, filesChanged: ["./src/pay/total.ts", "src/pay/tax.ts"] });
  expect(flow.findings).toMatchObject([
    { open: ["src/pay/tax.ts"], settled: [{ paths: ["src/pay/total.ts"] }] },
  ]);
  await admin.settleFinding({ flowId, decisionId, paths: ["src/pay/tax.ts"], reason: "In cents as well" });
  expect((await answer(admin, flow, "approve")).state).toBe("done");
  expect((await agent.listDecisions({})).items).toMatchObject([{ ...record, status: "accepted" }]);
});
