import { once } from "node:events";
import { createServer } from "node:http";
import { readServiceFile } from "@sluice/cli/serve/service-file";
import { triageReport, typoRequest } from "@sluice/testkit/pipeline/script";
import { describe, expect, it, onTestFinished } from "vitest";
import { headless, outputOf, startMachine } from "./support.ts";

const firstTurns = ["triager", "sketcher", "plan-reviewer", "developer", "code-reviewer", "qa"].map(
  (role) => `${role} 1`,
);
const everyTurn = [...firstTurns, "developer 2", "developer 3"];

/** A developer who writes one file, runs a command that adds a line to it, and reports. */
function developerWith({ command = "true", beforeSecondTurn = () => {} } = {}) {
  return async ({ turn, signal }) => {
    if (turn === 1)
      return { tools: [{ name: "write", input: { path: "src/greeting.txt", content: "Hello\n" } }] };
    if (turn === 3) return { result: { summary: "Mended." } };
    await beforeSecondTurn(signal);
    return { tools: [{ name: "run", input: { command: `echo there >> src/greeting.txt && ${command}` } }] };
  };
}

const crash = ({ data }) => process.kill(readServiceFile(data).pid, "SIGKILL");
const atPlanGate = (machine) => machine.json(["run", typoRequest, ...headless]);

async function expectSameEnd(machine, attached, repeatedTurns = []) {
  expect(await attached).toMatchObject({ state: "review", run: { verification: "verified", agentCalls: 6 } });
  await machine.sluice(["apply"]);
  expect(machine.read("src/greeting.txt")).toBe("Hello\nthere\n");
  const asked = machine.model.requests.map(({ role, turn }) => `${role} ${turn}`);
  expect(asked.sort()).toEqual([...everyTurn, ...repeatedTurns].sort());
}

describe("after kill -9 of the service, the run ends with the same patch and repeats no finished turn", () => {
  it("at the plan gate", async () => {
    const machine = await startMachine({ roles: { developer: developerWith() } });
    const before = await atPlanGate(machine);
    crash(machine);

    const after = await machine.json(["attach", "--no-sandbox"]);
    expect(after).toMatchObject({ exitCode: 3, gate: before.gate });
    await machine.approve(before);
    await expectSameEnd(machine, machine.json(["attach"]));
  });

  it("in a model turn, under an attached command that starts it again", async () => {
    const inTurn = Promise.withResolvers();
    let tries = 0;
    const beforeSecondTurn = (signal) => {
      inTurn.resolve();
      return ++tries === 1 && once(signal, "abort");
    };
    const machine = await startMachine({ roles: { developer: developerWith({ beforeSecondTurn }) } });
    await machine.approve(await atPlanGate(machine));
    const attached = machine.sluice(["attach", "--no-sandbox", "--json"]);
    await Promise.all([inTurn.promise, outputOf(attached).shows("implement start")]);
    crash(machine);

    await expectSameEnd(
      machine,
      attached.then(({ stdout }) => JSON.parse(stdout)),
      ["developer 2"],
    );
  });

  it("in a command", async () => {
    const calls = [];
    const server = createServer(
      (_request, response) => calls.push(response) > 1 && calls.map((held) => held.end()),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const command = `${process.execPath} -e "fetch('http://127.0.0.1:${server.address().port}')"`;
    const machine = await startMachine({ roles: { developer: developerWith({ command }) } });
    const inCommand = once(server, "request");
    await machine.approve(await atPlanGate(machine));
    await inCommand;
    crash(machine);

    await expectSameEnd(machine, machine.json(["attach", "--no-sandbox"]));
    expect(calls).toHaveLength(2);
  });
});

it("an attached command says so when the service is stopped, and does not start it again", async () => {
  const machine = await startMachine({ roles: { triager: ({ signal }) => once(signal, "abort") } });
  const running = machine.sluice(["run", typoRequest, ...headless]);
  await outputOf(running).shows("triage start");
  await machine.sluice(["stop"]);

  expect(await running).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("`sluice attach` starts it again"),
  });
  expect(await machine.json(["stop"])).toMatchObject({ stopped: false });
});

it("an attached command waits for a foreground service to come back, even at another port", async () => {
  const inTurn = Promise.withResolvers();
  let tries = 0;
  const triager = ({ signal }) => {
    inTurn.resolve();
    return ++tries === 1 ? once(signal, "abort") : { result: triageReport() };
  };
  const machine = await startMachine({ roles: { triager } });
  const serve = () => machine.sluice(["serve", "--port", "0", "--no-sandbox"]);
  await outputOf(serve()).shows("ready");
  const running = machine.sluice(["run", typoRequest, "--headless"]);
  const output = outputOf(running);
  await Promise.all([inTurn.promise, output.shows("triage start")]);
  crash(machine);
  await output.shows("not answering");
  serve();

  expect(await running).toMatchObject({ exitCode: 3, stdout: expect.stringContaining("at the plan gate") });
});
