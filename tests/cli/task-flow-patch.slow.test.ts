import { join } from "node:path";
import { snapshot } from "@sluice/runner/base/snapshot";
import { httpBlobs } from "@sluice/runner/http-dispatcher";
import { expect, it } from "vitest";
import { flowIn } from "../agents/support.ts";
import { startWorkingWorld } from "../support/working-world.ts";
import { handleOn } from "../task-flows/support.ts";
import { hostedAt, startMachine } from "./support.ts";

it("diff and apply take a task flow's patch, by its name or its number", async () => {
  const mend = { name: "write", input: { path: "src/greeting.txt", content: "Hello\n" } };
  const check = { name: "run", input: { command: "sh check.sh" } };
  const world = await startWorkingWorld({
    script: ({ turn }) => (turn === 1 ? { tools: [mend, check] } : { result: { result: "Mended" } }),
  });
  const machine = await startMachine();
  const env = hostedAt(world);
  const cache = join(machine.folder, "cache");
  const { base } = await snapshot({ folder: machine.repo, cache, blobs: httpBlobs(world.agent) });
  const flow = handleOn(world.agent, "job");
  const { display_id } = await flow.create({ change_id: (await flowIn(world, "ready")).flowId, repo: base });
  expect((await machine.sluice(["diff", "job"], { env })).stderr).toContain("has no patch yet");

  await flow.run("Mend it");
  await flow.settled();
  expect((await machine.sluice(["diff", "job"], { env })).stdout).toContain("-Helo\n+Hello");
  expect(await machine.sluice(["apply", display_id], { env })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("only the work so far"),
  });
  expect(machine.read("src/greeting.txt")).toBe("Hello\n");

  await flow.finish();
  expect(await machine.json(["apply", "job"], { env })).toMatchObject({ exitCode: 0, verification: null });
});
