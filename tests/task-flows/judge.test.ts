import { expect, it } from "vitest";
import { failureCodes, filesSchema, flowWorld, refusal, statuses } from "./support.ts";

const judged = { executor: "external", judge_criteria: "Names a source file" };

/** The scripted judge gives the verdict that the result starts with. */
function byFirstWord({ sections }) {
  const verdict = /pass|retry|block/.exec(sections.result)[0];
  return { result: { verdict, reason: "As scripted", guidance: "Name the file" } };
}

/** A `retry-after` of an hour ends the call's own tries at once. */
const outage = { error: { status: 529, retryAfterSeconds: 3600 } };

it("spends no judge call on a schema failure, a failure or a skip", async () => {
  const { flow, scripted } = await flowWorld({ script: byFirstWord });
  const gated = { ...judged, response_schema: filesSchema };
  await flow.resume(await flow.run("A", gated), '{"pass": 1}');
  await flow.resume(await flow.run("B", gated), "pass", { step_outcome: "failure" });
  await flow.resume(await flow.run("C", gated), "pass", { step_outcome: "skipped" });
  expect(statuses(await flow.summary())).toEqual(["failed", "failed", "skipped"]);
  expect((await flow.summary()).results.filter(({ judge }) => judge)).toEqual([]);
  expect(scripted.requests).toEqual([]);

  const fitting = { structured_result: { files: ["block"] }, step_outcome: "success" };
  const { steps, result } = await flow.resume(await flow.run("D", gated), "pass", fitting);
  expect(result).toMatchObject({ schema_validated: true, judge: "block" });
  expect(steps[3]).toMatchObject({ status: "blocked", blocked_reason: "judge" });
  expect(scripted.requests).toMatchObject([
    { role: "step-judge", tools: ["submit_result"], request: { model: "claude-haiku-5-5" } },
  ]);
});

it("retries with the judge's guidance twice, then blocks until someone reopens the step", async () => {
  const { flow } = await flowWorld({ script: byFirstWord });
  let child = await flow.run("Find", judged);
  await flow.run("Next", { executor: "external", depends_on: ["step-1"] });
  for (const attempt of [2, 3]) {
    [child] = (await flow.resume(child, `retry ${attempt}`)).dispatched;
    expect(child.task).toContain("Name the file");
  }
  const { steps } = await flow.resume(child, "retry 4");
  expect(steps.map(({ blocked_reason }) => blocked_reason)).toEqual(["judge", "dependencies"]);
  expect(await failureCodes(flow.dispatch("step-1"))).toEqual(["not_ready"]);

  await flow.update([{ step_id: "step-1", status: "ready" }, { step_id: "step-2" }]);
  [child] = (await flow.dispatch("step-1")).dispatched;
  expect(await flow.resume(child, "pass")).toMatchObject({
    result: { judge: "pass" },
    dispatched: [{ task: "Next" }],
  });
});

it("takes criteria at resume too, and the step's own judge model", async () => {
  const { flow, scripted } = await flowWorld({ script: byFirstWord });
  const step = await flow.run("Find", {
    executor: "external",
    validation_criteria: "Old",
    judge_model: "middle",
  });
  await flow.resume(step, "pass", { validation_criteria: "New" });
  expect(scripted.requests).toMatchObject([
    { sections: { criteria: "Old\n\nNew" }, request: { model: "claude-sonnet-5-6" } },
  ]);
  expect((await refusal(flow.run("Find", { ...judged, judge_model: "unknown" }))).message).toContain(
    "no price",
  );
});

it("passes no work in an outage, keeps the result, and judges it later by itself", async () => {
  let isDown = true;
  const { flow } = await flowWorld({
    script: (turn) => (isDown ? outage : byFirstWord(turn)),
    settings: { judge: { retryDelaySeconds: 0.3 } },
  });
  const step = await flow.run("Find", judged);
  await flow.run("Next", { executor: "external", depends_on: ["step-1"] });
  await flow.resume(step, "pass");
  const down = await flow.when(({ steps }) => steps[0].blocked_reason === "judge_unavailable");
  expect(down).toMatchObject({
    steps: [{}, { status: "blocked" }],
    results: [{ result: "pass", judge: "pending" }],
  });
  expect(await failureCodes(flow.finish())).toEqual(["steps_open"]);

  isDown = false;
  const up = await flow.when(({ steps }) => steps[0].status === "done");
  expect(up).toMatchObject({
    steps: [{ attempts: 1 }, { status: "dispatched" }],
    results: [{ judge: "pass" }],
  });
});

it("fails open only where the project asks, and never for a spent budget", async () => {
  const { flow } = await flowWorld({ script: () => outage, settings: { judge: { onUnavailable: "pass" } } });
  expect(await flow.resume(await flow.run("A", judged), "Any")).toMatchObject({
    steps: [{ status: "done" }],
    result: { judge: "skipped" },
  });

  await flow.setBudget(10);
  const { steps, note } = await flow.resume(await flow.run("B", judged), "Any");
  expect([steps[1].blocked_reason, note]).toEqual([
    "judge_unavailable",
    expect.stringContaining("Raise the budget"),
  ]);
  await flow.setBudget(1_000_000);
  await flow.dispatch("step-2");
  expect(statuses(await flow.settled())).toEqual(["done", "done"]);
});

it("lets no edit pass a step that was blocked on criteria given at resume", async () => {
  const { flow } = await flowWorld({ script: byFirstWord });
  await flow.resume(await flow.run("Find", { executor: "external" }), "block", {
    validation_criteria: "New",
  });
  expect(await failureCodes(flow.update([{ step_id: "step-1", status: "done" }]))).toEqual(["bad_edit"]);
});
