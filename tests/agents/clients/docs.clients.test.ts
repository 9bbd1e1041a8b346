import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { root } from "../../cli/support.ts";
import { answer, flowWhen, startWorld } from "../../support/world.ts";
import { machineIn } from "../machine.ts";
import { installed, withoutTraffic } from "./support.ts";

const page = readFileSync(join(root, "docs/agents.md"), "utf8");
const examplesIn = (language) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

it("runs every example of docs/agents.md, in order", async () => {
  const world = await startWorld();
  const { agent, admin } = world;
  await admin.updateSettings({ strictness: { flowRequired: 5 } });
  const { spawn, read, home } = await machineIn(world, {
    files: { "package.json": '{"scripts": {"test": "true"}}' },
  });

  const claude = `claude() { "${process.execPath}" "${installed("@anthropic-ai/claude-code/cli-wrapper.cjs")}" "$@"; }`;
  const script = join(home, "examples.sh");
  writeFileSync(script, [claude, ...examplesIn("sh"), "claude mcp get sluice-http"].join("\n"));
  const shell = spawn("sh", ["-e", script], {
    env: { ...withoutTraffic, npm_config_update_notifier: "false" },
  });

  await expect.poll(async () => (await admin.listFlows({})).items, { timeout: 40_000 }).toHaveLength(1);
  await answer(admin, await flowWhen(admin, "SL-1", ({ gate }) => gate), "approve");
  const { exitCode, stdout, stderr } = await shell;
  expect(exitCode, stdout + stderr).toBe(0);

  expect(stdout).toMatch(/Status: .*Connected/);
  expect(examplesIn("json").map((code) => JSON.parse(code))).toEqual([JSON.parse(read(".mcp.json"))]);
  expect((await agent.getFlow({ flowId: "SL-1" })).state).toBe("review");
  expect((await agent.listEvidence({ flowId: "SL-1" })).items).toMatchObject([
    { command: "npm test", exitCode: 0 },
  ]);
});
