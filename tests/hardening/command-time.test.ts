import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { bench } from "../../packages/runner/test/bench.ts";

const minute = 60_000;

const asTool = (more) => async (flow, command) =>
  (await flow.tools("write", ["run", { command, ...more }])).evidence;
const asCheck = (more) => async (flow, run) =>
  (await flow.job({ kind: "checks", checks: [{ repo: "shop", name: "check", run, ...more }] })).evidence;

// The commands are real, and only the runner's timers are not.
it.each([
  ["a model's command", 10, asTool()],
  ["a model's command that asks for a day", 60, asTool({ timeoutSeconds: 86_400 })],
  ["a check", 10, asCheck()],
  ["a check with its own timeoutMinutes", 90, asCheck({ timeoutMinutes: 90 })],
])("gives %s %i minutes, and no more", async (_, minutes, start) => {
  const { folder, repo, flow: newFlow } = bench();
  const flow = await newFlow(repo({ "a.txt": "a" }));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());

  async function exitCodeAfter(ms) {
    const [begun, released] = ["begun", "released"].map((name) => join(folder, `${name}-${ms}`));
    const evidence = start(flow, `touch '${begun}'; until [ -e '${released}' ]; do sleep 0.01; done`);
    await vi.waitUntil(() => existsSync(begun), { timeout: 30_000 });
    vi.advanceTimersByTime(ms);
    writeFileSync(released, "");
    return (await evidence)[0].exitCode;
  }

  // Waiting for the command to begin moves the timers on too, by less than half a minute.
  expect(await exitCodeAfter(minutes * minute - 31_000)).toBe(0);
  expect(await exitCodeAfter(minutes * minute)).toBeNull();
});
