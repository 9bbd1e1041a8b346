import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { root, startMachine } from "./support.ts";

it("the demo mends the bug with a test that fails without the fix, and needs no sandbox, key or data", async () => {
  const machine = await startMachine();
  const env = { PATH: machine.pathWithoutSandbox() };
  const { stdout, stderr, exitCode } = await machine.sluice(["demo", "--yes", "--json"], { env, cwd: root });

  expect(exitCode).toBe(0);
  expect(stderr).toContain("The model in this demo is scripted");
  expect(stderr).toContain("There is no sandbox here");
  const { repo, patch, receipt, publicKey, ...result } = JSON.parse(stdout);
  expect([receipt, publicKey].map((file) => existsSync(file))).toEqual([true, true]);
  expect(result).toEqual({ flowId: expect.any(String), tier: "light", agentCalls: 6, qaPassed: true });
  expect(machine.model.requests).toEqual([]);
  expect(existsSync(machine.data)).toBe(false);

  const inRepo = (file, ...args) => machine.spawn(file, args, { cwd: repo });
  const testsPass = async () => (await inRepo(process.execPath, "--test")).exitCode === 0;
  expect((await inRepo("git", "status", "--porcelain")).stdout).toBe("");
  expect(await testsPass()).toBe(true);
  await inRepo("git", "apply", "--include=test/*", patch);
  expect(await testsPass()).toBe(false);
  await inRepo("git", "apply", "--include=src/*", patch);
  expect(await testsPass()).toBe(true);
});
