import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { taskNames } from "@sluice/cli/eval/task";
import { pipelineScript, planDraft, triageReport, writes } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { commandIn } from "../docs/pages.ts";
import { root, startMachine } from "./support.ts";

const tasks = taskNames.map((name) => {
  const folder = join(root, "examples/eval", name);
  const path = `src/${readdirSync(join(folder, "solution/src"))[0]}`;
  const read = (file) => readFileSync(join(folder, file), "utf8");
  return { path, solved: read(`solution/${path}`), unsolved: `${read(`repo/${path}`)}// Looked at.\n` };
});

const taskOf = ({ sections }) => tasks.find(({ path }) => sections["repository-layout"].includes(path));

async function evaluate(version) {
  const checks = { build: null, test: "node --test" };
  const script = pipelineScript({
    triager: (turn) => ({
      result: triageReport({ filesToChange: [{ path: taskOf(turn).path, exists: true }], checks }),
    }),
    sketcher: (turn) => ({ result: planDraft({ files: [{ path: taskOf(turn).path, track: "backend" }] }) }),
    developer: (turn) => writes({ [taskOf(turn).path]: taskOf(turn)[version] })(turn),
  });
  const { spawn, model } = await startMachine({ script });
  const command = commandIn("docs/evaluation.md", "ANTHROPIC_API_KEY").replace("…", model.apiKey);
  const { stdout, exitCode } = await spawn("sh", ["-c", `${command} --silent -- --json --no-sandbox`], {
    cwd: root,
  });
  expect(JSON.stringify(model.requests.map(({ request }) => request))).not.toContain("hidden.test");
  return { ...JSON.parse(stdout), exitCode };
}

it("the evaluation passes each task's solution, and adds up calls and dollars", async () => {
  const report = await evaluate("solved");
  expect(report).toMatchObject({ exitCode: 0, passed: tasks.length, agentCalls: 6 * tasks.length });
  expect(report.usd).toBeGreaterThan(0);
});

it("the hidden tests fail a patch that the visible ones verify", async () => {
  const report = await evaluate("unsolved");
  expect(report).toMatchObject({ exitCode: 1, passed: 0 });
  expect(report.results.map(({ outcome }) => outcome)).toEqual(tasks.map(() => "verified"));
});
