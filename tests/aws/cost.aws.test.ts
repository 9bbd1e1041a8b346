import { lookEveryMs } from "@sluice/core/runner/hosting";
import { RunnerSettings } from "@sluice/core/runner/settings";
import { functions } from "@sluice/functions/build/catalog";
import { Config } from "@sluice/functions/runtime/config";
import { startCodeBuild } from "@sluice/testkit/aws/codebuild";
import { pipelineScript } from "@sluice/testkit/pipeline/script";
import { expect, it, onTestFinished } from "vitest";
import { startRun } from "../pipeline/support.ts";
import { startWorkingWorld } from "../support/working-world.ts";
import { allExecutions, soon, statesEntered, statuses, wrapFunction } from "./support/executions.ts";

/** List prices in us-east-1, in dollars, before any free tier. */
const price = {
  transition: 25e-6,
  writeUnit: 0.625e-6,
  readUnit: 0.125e-6,
  s3Put: 5e-6,
  s3Get: 0.4e-6,
  gbSecond: 13.3334e-6,
  invocation: 0.2e-6,
  request: 1e-6,
};
/** A scripted model answers at once, so the time that a real one takes is assumed. */
const secondsPerTurn = 10;
const secondsPerStep = 0.15;
/** The test ends too soon for most of these timers, so they are worked out. A look is three commits. */
const secondsPerLook = lookEveryMs(RunnerSettings.parse({}).startAfterSeconds * 1000) / 1000;
const look = { transitions: 4, writeUnits: 24, invocations: 2 };
const pollsPerSecond = 1000 / Config.shape.SLUICE_POLL_MS.parse(undefined);

function writeUnits({ operation, body }) {
  const unitsOf = ({ Item }) => (Item ? Math.ceil(JSON.stringify(Item).length / 1024) : 1);
  if (operation === "PutItem" || operation === "DeleteItem") return unitsOf(JSON.parse(body));
  if (operation !== "TransactWriteItems") return 0;
  // A check is billed by the size of its row, which is usually a flow's.
  const units = JSON.parse(body).TransactItems.map(({ Put, Delete }) =>
    Put || Delete ? unitsOf(Put ?? Delete) : 4,
  );
  return 2 * sum(units);
}

const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

it("spends under $0.15 of AWS on 300 turns", async () => {
  const read = { name: "read", input: { path: "notes.txt" } };
  const write = { name: "write", input: { path: "src/greeting.txt", content: "Hello\n" } };
  const developer = ({ turn }) =>
    turn < 55 ? { tools: [turn === 1 ? write : read] } : { result: { summary: "Done." } };
  const shop = {
    "src/greeting.txt": "Helo\n",
    "check.sh": "true\n",
    "notes.txt": "A line of notes.\n".repeat(200),
  };
  const codeBuild = await startCodeBuild();
  onTestFinished(codeBuild.close);
  const world = await startWorkingWorld({ script: pipelineScript({ developer }), codeBuild });
  await world.admin.updateSettings({ runners: { startAfterSeconds: 3600 } });
  let requests = 0;
  wrapFunction(world, "api", (_event, invoke) => {
    requests++;
    return invoke();
  });
  const run = await startRun(world, { repos: { shop } });
  expect((await run.reach("none")).state).toBe("done");
  await soon(() => statuses(world, "pipeline")).toEqual(["SUCCEEDED"]);

  const turns = world.scripted.requests.length;
  const { calls } = world.backend.wire;
  const count = (wanted) => calls.filter(({ operation }) => operation === wanted).length;
  const executions = await allExecutions(world);
  const states = (await Promise.all(executions.map(statesEntered))).flat();
  const steps = states.filter((name) => /^[a-z]/.test(name)).length;
  const gb = (name) => functions[name].memoryMb / 1024;
  const invoking = (name) => price.invocation + secondsPerStep * gb(name) * price.gbSecond;
  const seconds = turns * secondsPerTurn;
  const dollars = {
    transitions: (states.length + 2 * executions.length) * price.transition,
    writes: sum(calls.map(writeUnits)) * price.writeUnit,
    reads: (count("GetItem") + count("Query") + count("BatchGetItem")) * price.readUnit,
    blobs: count("PUT") * price.s3Put + (count("GET") + count("HEAD")) * price.s3Get,
    steps: steps * invoking("step"),
    requests: requests * (price.request + price.invocation),
    // While the model writes, the runner and one follower each wait in the API.
    waiting: seconds * (gb("turn") + 2 * gb("api")) * price.gbSecond,
    polls: seconds * 2 * pollsPerSecond * price.readUnit,
    looks:
      (seconds / secondsPerLook) *
      (look.transitions * price.transition +
        look.writeUnits * price.writeUnit +
        look.invocations * invoking("sweep")),
  };

  expect(turns).toBe(60);
  expect(sum(Object.values(dollars)) * (300 / turns)).toBeLessThan(0.15);
}, 180_000);
