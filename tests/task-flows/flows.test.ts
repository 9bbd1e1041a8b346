import { isStale, progressOf } from "@sluice/core/task-flow/progress";
import { expect, it } from "vitest";
import { allEvents, joinProject } from "../support/world.ts";
import { failureCodes, flowWorld, handleOn, refusal, statuses } from "./support.ts";

it("keeps a name to its owner and session, and frees it when the flow ends", async () => {
  const { agent, admin, agentOf, person, backend, flow } = await flowWorld({
    create: { description: "First", initial_state: { branch: "main" } },
  });
  const first = await flow.summary();
  expect(first).toMatchObject({ status: "running", revision: 1, initial_state: { branch: "main" } });
  expect(await flow.create({ description: "Again" })).toMatchObject({ id: first.id, revision: 1 });

  await person("member");
  const colleague = await agentOf("member-1");
  const others = [await handleOn(colleague, "job").create(), await handleOn(agent, "job", "other").create()];
  expect(new Set([first, ...others].map(({ id }) => id)).size).toBe(3);
  expect((await agent.listTaskFlows({ scope: "space" })).items).toMatchObject([{ id: first.id }]);
  expect((await admin.listTaskFlows({})).items).toHaveLength(3);

  expect((await handleOn(colleague, first.display_id).summary()).description).toBe("First");
  expect((await refusal(handleOn(colleague, first.id).cancel())).code).toBe("forbidden");
  expect((await refusal(handleOn((await joinProject(backend)).admin, first.id).summary())).code).toBe(
    "not_found",
  );

  await flow.fail({ reason: "Wrong branch" });
  expect(await flow.summary()).toMatchObject({ status: "failed", reason: "Wrong branch" });
  expect(await failureCodes(flow.update([]))).toEqual(["flow_ended"]);
  expect((await flow.create()).id).not.toBe(first.id);
});

it("waits until the next result, and reports progress with an estimate from two steps on", async () => {
  const { agent, flow } = await flowWorld();
  const steps = [];
  for (const label of ["a", "b", "c", "d", "e"]) steps.push(await flow.run(`Do ${label}`, { label }));
  await flow.setWaiting({ wait_reason: "For the children" });
  expect(await flow.progress()).toMatchObject({
    status: "waiting",
    wait_reason: "For the children",
    stale: false,
  });

  await flow.resume(steps[0], "a");
  expect(await flow.progress()).toMatchObject({
    status: "running",
    wait_reason: null,
    percent: 20,
    counts: { done: 1, dispatched: 4 },
    pending: [{ label: "b" }, { label: "c" }, { label: "d" }],
    estimated_remaining_seconds: null,
    results: 1,
  });
  const { id } = await flow.resume(steps[1], "b");
  expect((await flow.progress()).estimated_remaining_seconds).toBeGreaterThan(0);

  expect(statuses(await flow.cancel())).toEqual(["done", "done", "cancelled", "cancelled", "cancelled"]);
  expect((await allEvents(agent, id)).map(({ text }) => text)).toEqual(
    expect.arrayContaining(["step-1 is dispatched", "step-1 is done", "The flow is cancelled"]),
  );
});

it("estimates from the pace of the steps that are done", () => {
  const done = (dispatchedAt, doneAt) => ({ status: "done", dispatchedAt, doneAt });
  const steps = [done(0, 10_000), done(10_000, 40_000), { status: "ready" }, { status: "dispatched" }];
  expect(progressOf({ state: "running", steps }).estimated_remaining_seconds).toBe(40);
});

it("takes 20 steps by default, by either way of adding them", async () => {
  const { flow } = await flowWorld();
  const steps = (length) => Array.from({ length }, (_, index) => ({ step_id: `s${index}`, task: "Do" }));
  await flow.update(steps(20));
  expect(await failureCodes(flow.run("One more"))).toEqual(["too_many_steps"]);
  expect((await refusal(flow.update(steps(21)))).message).toContain("20");
});

it.each([
  ["finish", "done"],
  ["fail", "failed"],
  ["cancel", "cancelled"],
])("is ended for good by %s, at the expected revision only, and frees its slot", async (end, status) => {
  const { agent, flow } = await flowWorld({ settings: { taskFlows: { maxActiveFlows: 1 } } });
  const next = handleOn(agent, "next");
  expect(await failureCodes(next.create())).toEqual(["too_many_flows"]);
  expect((await refusal(flow[end]({ expected_revision: 2 }))).code).toBe("revision_conflict");
  await flow.progress();
  expect(await flow[end]({ expected_revision: 1 })).toMatchObject({ status, revision: 2 });
  for (const attempt of [() => flow.run("Late"), () => flow.update([]), () => flow.setWaiting()])
    expect(await failureCodes(attempt())).toEqual(["flow_ended"]);
  await next.create();
});

it("is stale after a wait of over 24 hours", () => {
  const day = 24 * 3_600_000;
  expect([day, day + 1].map((now) => isStale({ waiting: { since: 0 } }, now))).toEqual([false, true]);
});

it("fails at its deadline with nobody asking, across a restart, and gives up its slot", async () => {
  const { agent, backend, flow } = await flowWorld({
    settings: { taskFlows: { maxActiveFlows: 1 } },
    create: { deadline_hours: 0.2 / 3600 },
  });
  await backend.restart();
  expect(await flow.when(({ status }) => status === "failed")).toMatchObject({
    reason: "The deadline passed.",
  });
  await handleOn(agent, "next").create();
});

it("warns at 80% of the budget, stops dispatch at 100%, and goes on when it is raised", async () => {
  const { admin, flow } = await flowWorld({ settings: { taskFlows: { capTokens: 1000 } } });
  const usage = (input_tokens) => ({ token_usage: { input_tokens, output_tokens: 10, model_name: "m" } });
  expect((await refusal(flow.setBudget(1001))).code).toBe("human_required");
  await flow.setBudget(100);
  const first = await flow.run("One");
  await flow.run("Two", { depends_on: ["step-1"] });
  await flow.run("Three", { depends_on: ["step-2"] });

  const { dispatched } = await flow.resume(first, "1", usage(70));
  await flow.resume(first, "1", usage(70));
  expect((await flow.summary()).budget).toMatchObject({ state: "warning", tokens_used: 80 });

  expect(statuses(await flow.resume(dispatched[0], "2", usage(10)))).toEqual(["done", "done", "ready"]);
  expect((await flow.summary()).budget).toMatchObject({
    state: "exceeded",
    reported: [{ model_name: "m", input_tokens: 80, output_tokens: 20 }],
  });
  expect(await failureCodes(flow.dispatch("step-3"))).toEqual(["budget_exceeded"]);
  expect(await failureCodes(flow.run("Four"))).toEqual(["budget_exceeded"]);
  expect((await flow.waitAll()).settled).toBe(true);

  expect((await handleOn(admin, "job").setBudget(2000)).dispatched).toMatchObject([{ task: "Three" }]);
});

it("lists all that stands in the way of finishing, until later evidence replaces it", async () => {
  const { flow } = await flowWorld();
  const step = await flow.run("Fix", { file_deps: ["./src/a.ts"] });
  const other = await flow.run("Other");
  const evidence = (exit_code) => [{ command: "npm test", exit_code }];
  const report = { evidence: evidence(1), file_hashes: { "src/a.ts": "AA" } };
  await flow.resume(step, "Fixed", report);
  expect(await failureCodes(flow.finish())).toEqual(["steps_open", "evidence_failing"]);

  await flow.resume(other, "Done", { evidence: evidence(0), file_hashes: { "src\\a.ts": "aa" } });
  const stale = ["steps_stale", "evidence_stale"];
  expect(await failureCodes(flow.finish({ file_hashes: { "src/a.ts": "bb" } }))).toEqual(stale);
  // Neither leaving the hashes out nor a replay of the old ones makes it fresh.
  await flow.resume(step, "Fixed", report);
  expect(await failureCodes(flow.finish())).toEqual(stale);
  expect(await flow.summary()).toMatchObject({
    steps: [{ stale: true }, { stale: false }],
    evidence: [{ command: "npm test", source: "reported", stale: true }],
  });

  await flow.resume(step, undefined, { evidence: evidence(0) });
  await flow.finish({ summary: "All done" });
  expect(await flow.summary()).toMatchObject({ status: "done", summary: "All done" });
});

it("takes the first hash of a file as it was, and the second as a change", async () => {
  const { flow } = await flowWorld();
  const { revision } = await flow.resume(await flow.run("Fix", { file_deps: ["constructor"] }), "Fixed");
  await flow.reportFiles({ constructor: "1" });
  expect((await flow.step("step-1")).stale).toBe(false);
  await flow.reportFiles({ constructor: "2" });
  expect(await flow.summary()).toMatchObject({ revision, steps: [{ stale: true }] });
});

it("refuses evidence that would multiply its hashes past the limit, and loses nothing", async () => {
  const { flow } = await flowWorld();
  const step = await flow.run("Fix");
  const file_hashes = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`${index}.ts`, "1"]));
  const evidence = Array.from({ length: 101 }, (_, index) => ({ command: `check ${index}`, exit_code: 0 }));
  expect((await refusal(flow.resume(step, "Fixed", { file_hashes, evidence }))).code).toBe("too_large");
  expect(statuses(await flow.resume(step, "Fixed", { file_hashes, evidence: evidence.slice(99) }))).toEqual([
    "done",
  ]);
});
