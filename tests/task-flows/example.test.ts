import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { startWorld } from "../support/world.ts";

const root = join(import.meta.dirname, "../..");

it("runs the example, and draws its graph with `sluice show`", async () => {
  const { url, agent, scripted } = await startWorld({
    script: () => ({ result: { verdict: "pass", reason: "As scripted" } }),
  });
  const env = { SLUICE_URL: url, SLUICE_KEY: agent.headers.authorization.replace("Bearer ", "") };
  const node = async (...args) =>
    (await execa(process.execPath, args, { cwd: root, env, extendEnv: false })).stdout;

  const said = await node("examples/task-flow/survey.mjs", "LICENSE", "docs/task-flows.md", "biome.json");
  expect(said).toMatch(/step-4: docs\/task-flows.md is the longest.*\(judge: pass\)/);
  expect(scripted.requests).toMatchObject([
    { sections: { task: expect.stringContaining('"path":"LICENSE"') } },
  ]);

  const shown = await node("packages/cli/src/main.ts", "show", "SL-1");
  expect(shown).toContain("done, 4 of 4 steps done");
  expect(shown).toMatch(/●─┴─╯ +step-4 +done +Say which file is the longest +after step-1, step-2, step-3/);
});
