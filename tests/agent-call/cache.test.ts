import { pipelineScript, typoRepo } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { startRun } from "../pipeline/support.ts";
import { startWorkingWorld } from "../support/working-world.ts";

const read = { name: "read", input: { path: "src/notes.txt" } };
const shop = { ...typoRepo, "src/notes.txt": `${"x".repeat(39)}\n`.repeat(100) };

const reads = 14;

it("takes 85% of a run's input from the cache when each call has 15 turns", async () => {
  const roles = pipelineScript();
  const script = (asked) =>
    asked.turn <= reads ? { tools: [read] } : roles({ ...asked, turn: asked.turn - reads });
  const world = await startWorkingWorld({ script });
  const run = await startRun(world, { repos: { shop } });
  expect((await run.reach("review")).gate.detail.verification.result).toBe("verified");

  const { usage } = await world.admin.getCost({ flowId: run.flowId });
  expect(usage.cacheRead / (usage.input + usage.cacheWrite + usage.cacheRead)).toBeGreaterThan(0.85);
});
