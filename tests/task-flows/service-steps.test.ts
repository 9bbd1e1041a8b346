import { once } from "node:events";
import { expect, it } from "vitest";
import { filesSchema, flowWorld, retryAtOnce, statuses } from "./support.ts";

const answer = (result, more) => ({ result: { result, ...more } });

/** A scripted call that lasts until the service hangs up. */
function hanging() {
  const [started, aborted] = [Promise.withResolvers(), Promise.withResolvers()];
  async function hang({ signal }) {
    started.resolve();
    await once(signal, "abort");
    aborted.resolve();
    return answer("Too late");
  }
  return { hang, started: started.promise, aborted: aborted.promise };
}

it("runs a step with its role and model, retries a misfit, and takes the result by itself", async () => {
  const { flow, scripted, faults, admin } = await flowWorld({
    create: { description: "Tidy up", initial_state: { area: "billing" } },
    script: ({ role, sections }) =>
      role === "step-researcher"
        ? answer("Found", {
            structured_result: sections.task.includes("#/files") ? '{"files": ["a.ts"]}' : { files: "a.ts" },
          })
        : answer(`Given ${sections.task}`),
  });
  const first = await flow.run("Find", {
    functional_role: "researcher",
    step_model: "small",
    response_schema: filesSchema,
    retry_policy: retryAtOnce(1, "schema_error"),
  });
  expect(first.dispatched).toEqual([]);
  await flow.run("Fix", {
    depends_on: ["step-1"],
    input_bindings: { files: "step-1.structured_result.files" },
  });

  const { results, revision, budget } = await flow.settled();
  expect(results).toMatchObject([
    { schema_validated: true },
    { result: expect.stringContaining('{"files":["a.ts"]}') },
  ]);
  expect(scripted.requests.map(({ request }) => request.model)).toEqual([
    "claude-haiku-5-5",
    "claude-haiku-5-5",
    "claude-sonnet-5-6",
  ]);
  expect(scripted.requests[0].sections).toMatchObject({ job: "Tidy up", state: '{"area":"billing"}' });
  expect(budget.tokens_used).toBeGreaterThan(0);
  // An idle flow holds none of the month's money.
  expect((await admin.getMonthlyBudget({})).usedUsd).toBe(budget.usd);
  expect((await flow.resume(first, "Found")).revision).toBe(revision);
  expect(faults).toEqual([]);
});

it("briefs each of the five functional roles in its own way", async () => {
  const { flow, scripted } = await flowWorld({ script: () => answer("Done") });
  const roles = ["researcher", "executor", "reviewer", "librarian", "general"];
  for (const functional_role of roles) await flow.run("Look", { functional_role });
  await flow.settled();
  const briefs = scripted.requests.map(({ role, request }) =>
    JSON.stringify(request.messages).replaceAll(role, ""),
  );
  expect(scripted.requests.map(({ role }) => role).sort()).toEqual(
    roles.map((role) => `step-${role}`).sort(),
  );
  expect(new Set(briefs).size).toBe(5);
});

it("makes a halt the outcome of its step, of the kind that happened", async () => {
  const { flow } = await flowWorld({
    script({ sections: { task } }) {
      if (task.includes("last attempt") || task === "Fine") return answer("Done");
      return { error: { status: Number(task), message: "rate limit", retryAfterSeconds: 3600 } };
    },
  });
  for (const task of ["429", "500", "Fine"])
    await flow.run(task, { retry_policy: retryAtOnce(1, "rate_limit") });
  expect(await flow.settled()).toMatchObject({
    status: "running",
    steps: [{ status: "done", attempts: 2 }, { status: "failed", attempts: 1 }, { status: "done" }],
  });
});

it.each([
  ["is removed", (flow) => flow.update([])],
  ["is cancelled with its flow", (flow) => flow.cancel()],
])("hangs up on the model when a step %s", async (_, end) => {
  const { hang, started, aborted } = hanging();
  const { flow } = await flowWorld({ script: hang });
  await flow.run("Slow");
  await started;
  const { revision } = await end(flow);
  await aborted;
  expect(await flow.summary()).toMatchObject({ revision, results: [] });
});

it("ends a call at its step's time limit", async () => {
  const { flow } = await flowWorld({ script: hanging().hang });
  await flow.run("Slow", { step_timeout_seconds: 0.1 });
  expect((await flow.settled()).steps).toMatchObject([
    { status: "failed", note: expect.stringMatching(/^timeout/) },
  ]);
});

it("runs waiting steps by priority, and carries on after a restart", async () => {
  const { hang, started } = hanging();
  let calls = 0;
  const { flow, backend, scripted } = await flowWorld({
    settings: { taskFlows: { concurrentSteps: 1 } },
    script: (turn) => (calls++ === 0 ? hang(turn) : answer("Done")),
  });
  await flow.run("First");
  await flow.run("Low");
  expect(statuses(await flow.run("High", { priority: 1 }))).toEqual(["dispatched", "ready", "ready"]);
  await started;
  await backend.restart();
  await flow.update([
    { step_id: "step-1", status: "cancelled" },
    { step_id: "step-2" },
    { step_id: "step-3" },
  ]);
  expect(statuses(await flow.settled())).toEqual(["cancelled", "done", "done"]);
  expect(scripted.requests.slice(-2).map(({ sections }) => sections.task)).toEqual(["High", "Low"]);
});

it("never lets its own calls spend past the token budget", async () => {
  const { flow, scripted } = await flowWorld({ script: () => answer("Done"), create: { token_budget: 500 } });
  await flow.run("Dear", { retry_policy: retryAtOnce(3) });
  expect((await flow.settled()).steps).toMatchObject([
    { status: "failed", attempts: 1, note: expect.stringContaining("500 tokens") },
  ]);
  expect(scripted.requests).toEqual([]);
});

it("bounds an exploding pattern in the model's result too", async () => {
  const { flow } = await flowWorld({
    script: () => answer("Spelt", { structured_result: `${"a".repeat(60)}!` }),
  });
  await flow.run("Spell", { response_schema: { type: "string", pattern: "^(a+)+$" } });
  expect((await flow.settled()).steps).toMatchObject([
    { status: "failed", note: expect.stringMatching(/^schema_error/) },
  ]);
});
