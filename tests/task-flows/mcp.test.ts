import { expect, it } from "vitest";
import { filesSchema, flowWorld, statuses } from "./support.ts";

/** At two bytes a token, which only hashes and CJK come down to. */
const maxBytes = 16_000;

async function mcpWorld(options) {
  const world = await flowWorld(options);
  async function rpc(method, params) {
    const response = await fetch(`${world.url}/mcp`, {
      method: "POST",
      headers: {
        ...world.agent.headers,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    });
    return JSON.parse(/\{.*\}/s.exec(await response.text())[0]).result;
  }
  const tool = (name) => async (action, input) => {
    const result = await rpc("tools/call", { name, arguments: { action, flow_id: "job", ...input } });
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(maxBytes);
    return { ...result.structuredContent, said: result.content[0].text, isError: result.isError };
  };
  return {
    ...world,
    rpc,
    onFlow: tool("taskflow_flow"),
    onStep: tool("taskflow_step"),
    inspect: tool("taskflow_inspect"),
  };
}

it("serves every action, and understands values sent as JSON strings", async () => {
  const { onFlow, onStep, inspect, rpc } = await mcpWorld();
  const listed = (await rpc("tools/list")).tools.filter(({ name }) => name.startsWith("taskflow_"));
  expect(JSON.stringify(listed).length).toBeLessThan(6500);

  const first = await onStep("run_task", {
    task: "Find",
    response_schema: JSON.stringify(filesSchema),
    expected_revision: "1",
  });
  const { child_session_key } = first;
  expect(first).toMatchObject({
    flow_id: "job",
    status: "running",
    revision: 2,
    step_id: "step-1",
    steps: [{ status: "dispatched", child_session_key }],
  });
  expect(first.said).toContain("Find");
  await onStep("run_task", { task: "Fix ".repeat(500), depends_on: '["step-1"]', file_deps: ["a.ts"] });
  expect(await onFlow("set_waiting", { wait_reason: "Busy", expected_revision: 1 })).toMatchObject({
    isError: true,
    said: expect.stringMatching(/^Error: .*revision 3/),
    error: { code: "revision_conflict", latestRevision: 3 },
  });
  expect(await onFlow("set_waiting", { wait_reason: "Busy", summary: "Stray" })).toMatchObject({
    status: "waiting",
    warnings: ["set_waiting does not use summary."],
  });
  expect((await onStep("wait_all", { timeout_seconds: "0" })).said).toMatch(/Call resume.*wait_all again/);
  await onFlow("budget", { budget_action: "set", token_budget: "10" });

  const report = {
    structured_result: '{"files": []}',
    auto_dispatch: "false",
    token_usage: '{"input_tokens": 8}',
  };
  expect((await onStep("resume", { child_session_key, ...report })).result.schema_validated).toBe(true);
  expect((await onFlow("budget", { budget_action: "query" })).budget.state).toBe("warning");

  expect(statuses(await onStep("update_steps", { steps: (await inspect("summary")).steps }))).toEqual([
    "done",
    "ready",
  ]);
  await onStep("dispatch", { step_ids: ["step-2"] });
  const claimed = await onStep("claim", { lease_seconds: 60 });
  expect(claimed.dispatched[0].task).toBe("Fix ".repeat(500));
  await onStep("resume", {
    child_session_key: claimed.child_session_key,
    result: "Fixed",
    file_hashes: { "a.ts": "1" },
  });
  expect(await inspect("progress")).toMatchObject({ percent: 100, results: 2 });
  expect((await inspect("summary", { file_hashes: { "a.ts": "2" } })).steps[1].stale).toBe(true);
  expect((await onFlow("finish")).said).toMatch(/^Error: .*step-2 \(a\.ts\)/);
  expect((await onFlow("finish", { file_hashes: { "a.ts": "1" } })).status).toBe("done");

  for (const action of ["fail", "cancel"]) {
    await onFlow("create", { flow_id: `a/${action}` });
    await onFlow(action, { flow_id: `a/${action}`, reason: "No need" });
  }
  expect((await inspect("list")).flows.map(({ status }) => status)).toEqual(["cancelled", "failed", "done"]);
  expect((await onStep("run_task", { flow_id: undefined })).said).toMatch(
    /`task` is missing.*`flow_id` is missing/,
  );
});

it("skips through 200 long steps in one small commit, and pages every reply", async () => {
  const { flow, backend, onStep, inspect } = await mcpWorld({ settings: { taskFlows: { maxSteps: 200 } } });
  const long = (index) => `${index} ${"検査".repeat(600)}`;
  const ids = Array.from({ length: 200 }, (_, index) => `${index}`.padEnd(64, "-"));
  // Every step depends on every one before it, which is the largest graph there is.
  const steps = ids.map((step_id, index) => ({
    step_id,
    task: long(index),
    label: "ラベル".repeat(60),
    depends_on: ids.slice(0, index),
  }));
  await flow.update(steps);
  const { child_session_key } = (await onStep("dispatch", { step_ids: [ids[0]] })).dispatched[0];

  // Both stores refuse a commit past DynamoDB's limits.
  const result = "結果😀".repeat(4000);
  expect(await onStep("resume", { child_session_key, result, step_outcome: "skipped" })).toMatchObject({
    revision: 4,
  });
  const { id } = await flow.summary();
  const row = await backend.service.store.get({ partition: `flow/${id}`, sort: "flow" });
  expect(Buffer.byteLength(row.data)).toBeLessThan(200_000);

  const seen = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await inspect("summary", { offset });
    seen.push(...statuses(page));
    offset = page.next_offset;
  }
  expect(seen).toEqual(Array(200).fill("skipped"));

  expect(await inspect("summary", { step_id: ids[0] })).toHaveProperty("result_start");
  let whole = "";
  for (let offset = 0; offset !== undefined; ) {
    const part = await inspect("summary", { step_id: ids[0], field: "result", offset });
    whole += part.text;
    offset = part.next_offset;
  }
  expect(whole).toBe(result);
});

it("takes a structured result of any type, and says in text why a step failed", async () => {
  const { flow, onStep, inspect } = await mcpWorld();
  for (const [type, structured_result] of [
    ["string", "Hello"],
    ["number", "42"],
    ["array", "[1]"],
    ["object", "{}"],
  ]) {
    const { child_session_key } = await flow.run("Answer", { response_schema: { type } });
    const { result } = await onStep("resume", { child_session_key, structured_result });
    expect(result.schema_validated).toBe(true);
  }
  await flow.resume(await flow.run("Find", { response_schema: filesSchema }), "All is well");
  expect((await inspect("summary")).said).toMatch(/step-5 failed \S+: schema_error/);
});
