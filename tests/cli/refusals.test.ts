import { once } from "node:events";
import { commands } from "@sluice/cli/commands";
import { serveOnLoopback } from "@sluice/testkit/loopback";
import { expect, it, onTestFinished } from "vitest";
import { startMachine, writeFiles } from "./support.ts";

function expectOneSentence({ exitCode, stdout, stderr }, code, pattern) {
  expect({ exitCode, stdout }).toEqual({ exitCode: code, stdout: "" });
  expect(stderr.split("\n")).toEqual([expect.stringMatching(pattern)]);
}

/** Another program, which keeps what it is sent. */
async function startStranger() {
  const received = [];
  const { port, close } = await serveOnLoopback((request, response) => {
    received.push(JSON.stringify([request.url, request.headers]));
    response.end("{}");
  });
  onTestFinished(close);
  return { port, received };
}

it("names the cure for a folder that is no repository, or has no commits", async () => {
  const { sluice, spawn, home } = await startMachine();
  expectOneSentence(await sluice(["run", "x"], { cwd: home }), 2, /is not a git repository: .*`git init`/);
  await spawn("git", ["init"], { cwd: home });
  expectOneSentence(await sluice(["run", "x", "--repo", "../home"]), 2, /has no commits yet: .*git commit/);
});

it("serves with no key and no sandbox, and names the cure to a run that needs one", async () => {
  const machine = await startMachine();
  const env = { PATH: machine.pathWithoutSandbox() };
  const serving = machine.sluice(["serve", "--port", "0", "--json"], {
    env: { ...env, ANTHROPIC_API_KEY: "" },
  });
  const { url, agentKey, signInUrl } = JSON.parse((await once(serving.stdout, "data"))[0]);
  expect(signInUrl).toMatch(/#[\w-]+$/);

  const headers = { authorization: `Bearer ${agentKey}` };
  expect((await fetch(`${url}/v1/flows`, { headers })).status).toBe(200);
  expect((await fetch(`${url}/local/stop`, { method: "POST", headers, body: "{}" })).status).toBe(403);
  expectOneSentence(
    await machine.sluice(["run", "x"], { env }),
    1,
    /sandbox is not installed: run `.*install.*--no-sandbox/,
  );

  expect(await machine.json(["stop"])).toEqual({ stopped: true, exitCode: 0 });
  expect((await serving).exitCode).toBe(0);
});

it("names the cure for a port that is in use", async () => {
  const [{ sluice }, { port }] = await Promise.all([startMachine(), startStranger()]);
  expectOneSentence(await sluice(["serve", "--port", `${port}`]), 1, /is in use: name another with --port/);
});

it("gives nothing to a program that has taken a dead service's address and process id", async () => {
  const [machine, stranger] = await Promise.all([startMachine(), startStranger()]);
  const bystander = machine.spawn("cat", [], { stdin: "pipe" });
  const secrets = {
    controlKey: "secret-1",
    agentKey: "secret-2",
    ownerSession: "secret-3",
    runnerToken: "secret-4",
  };
  const stale = { url: `http://127.0.0.1:${stranger.port}`, pid: bystander.pid, ...secrets };
  writeFiles(machine.data, { "service.json": JSON.stringify(stale) });

  expect(await machine.json(["stop"])).toEqual({ stopped: false, exitCode: 0 });
  expect(await machine.json(["list"])).toEqual({ items: [], nextCursor: null, exitCode: 0 });
  expect(stranger.received).not.toEqual([]);
  expect(stranger.received.join()).not.toContain("secret");
  bystander.stdin.end();
  expect((await bystander).exitCode).toBe(0);
});

it("lists every command in its help, and exits 2 on wrong usage", async () => {
  const { sluice, json } = await startMachine();
  const help = await sluice(["--help"]);
  expect(help.exitCode).toBe(0);
  for (const name of Object.keys(commands)) expect(help.stdout).toContain(`\n  ${name} `);
  expect(await json(["list", "--limit", "many"])).toMatchObject({
    exitCode: 2,
    error: { code: "invalid_input" },
  });
});

it("points a newcomer's guess to what was meant", async () => {
  const { sluice, repo } = await startMachine();
  const pastedUrl = { env: { SLUICE_URL: "http://127.0.0.1:1/mcp", SLUICE_KEY: "key" } };
  const guesses = [
    [sluice(["mend the typo"]), "put `run` before it"],
    [sluice(["approve", "SL-1"]), "`sluice attach`"],
    [sluice(["list"], pastedUrl), "address alone: http://127.0.0.1:1."],
    [sluice(["list", "--data", `${repo}/src/greeting.txt`]), "name another with --data"],
  ];
  for (const [outcome, cure] of guesses) {
    expect(await outcome).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cure) });
  }
});
