// Surveys some files as a task flow: one step for each file, then a step that joins them and is judged.
import { readFile } from "node:fs/promises";

const { SLUICE_URL: url, SLUICE_KEY: key } = process.env;
const paths = process.argv.slice(2);
if (!url || !key || paths.length === 0) {
  console.error("Usage: SLUICE_URL=… SLUICE_KEY=… node survey.mjs FILE…");
  process.exit(2);
}

async function post(path, body = {}) {
  const response = await fetch(`${url}/v1/task-flows${path}`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error.message);
  return reply;
}

const { id, display_id } = await post("", {
  flow_id: `survey-${Date.now()}`,
  description: "Find the longest of some files",
  deadline_hours: 1,
});

// Fan out. Each result must fit the schema.
const measured = new Map();
for (const path of paths) {
  const { step_id } = await post(`/${id}/steps`, {
    executor: "external",
    task: `Count the lines of ${path}`,
    response_schema: {
      type: "object",
      properties: { path: { type: "string" }, lines: { type: "integer" } },
      required: ["path", "lines"],
    },
  });
  measured.set(step_id, path);
}

// Join. The bindings put each result into this step's task, and the judge reads its answer.
await post(`/${id}/steps`, {
  executor: "external",
  task: "Say which file is the longest",
  depends_on: [...measured.keys()],
  input_bindings: Object.fromEntries([...measured.keys()].map((step) => [step, `${step}.structured_result`])),
  judge_criteria: "Names the file with the most lines among the input parameters, and gives that number.",
});

async function carryOut({ step_id, task }) {
  const path = measured.get(step_id);
  if (path) {
    const lines = (await readFile(path, "utf8")).trimEnd().split("\n").length;
    return { structured_result: { path, lines } };
  }
  const files = Object.values(JSON.parse(/```json\n(.*)\n```/.exec(task)[1]));
  const [longest] = files.sort((a, b) => b.lines - a.lines);
  return { result: `${longest.path} is the longest, with ${longest.lines} lines.` };
}

// Workers take steps until none is left. The one that ends the fan-out finds the join waiting.
async function work() {
  for (;;) {
    const [step] = (await post(`/${id}/claim`)).dispatched;
    if (!step) return;
    const outcome = await carryOut(step).catch((error) => ({
      step_outcome: "failure",
      result: error.message,
    }));
    const { result } = await post(`/${id}/resume`, { child_session_key: step.child_session_key, ...outcome });
    console.log(`${step.step_id}: ${result.result}${result.judge ? ` (judge: ${result.judge})` : ""}`);
  }
}
await Promise.all([work(), work(), work()]);

console.log(`See it with: sluice show ${display_id}`);
await post(`/${id}/finish`, { summary: `Surveyed ${paths.length} files` }).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
