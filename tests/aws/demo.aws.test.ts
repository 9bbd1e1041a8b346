import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { copySample, demoRequest } from "@sluice/cli/demo/sample";
import { demoScript } from "@sluice/cli/demo/script";
import { execa } from "execa";
import { expect, it, onTestFinished } from "vitest";
import { allEvents, answer, startWorld } from "../support/world.ts";
import {
  allExecutions,
  historyOf,
  soon,
  statesEntered,
  statuses,
  waitingToken,
} from "./support/executions.ts";

const main = join(import.meta.dirname, "../../packages/cli/src/main.ts");

it("runs the demo from `sluice run`, with the runner in the CLI and the approval by task token", async () => {
  const world = await startWorld({ script: demoScript });
  const { admin, backend } = world;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "sluice-hosted-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const repo = join(folder, "shop");
  await copySample(repo);
  const env = { SLUICE_URL: world.url, SLUICE_KEY: (await admin.createKey({ name: "laptop" })).secret };
  async function sluice(...words) {
    const args = [main, ...words, "--json", "--data", join(folder, "data")];
    const { stdout, stderr, exitCode } = await execa(process.execPath, args, {
      cwd: repo,
      env,
      reject: false,
    });
    expect([0, 3], stderr).toContain(exitCode);
    return JSON.parse(stdout);
  }

  let flow = await sluice("run", demoRequest, "--headless", "--no-sandbox");
  const { flowId } = flow;
  expect(flow.gate.kind).toBe("plan");
  const [pipeline] = await backend.machines.executions("pipeline");
  expect(pipeline.name).toContain(flowId);
  expect((await statesEntered(pipeline)).at(-1)).toBe("plan-gate");

  const taskToken = await waitingToken(world, flowId);
  const shown = [flow, await allEvents(admin, flowId), await admin.getActivity({ flowId })];
  expect(JSON.stringify(shown)).not.toContain(taskToken);
  await answer(admin, flow, "approve");
  expect(
    backend.wire.calls.filter(
      ({ operation, body }) => operation === "SendTaskSuccess" && body.includes(taskToken),
    ),
  ).toMatchObject([{ caller: "api" }]);

  flow = await sluice("attach", flowId, "--no-sandbox");
  expect(flow).toMatchObject({ gate: { kind: "review" }, run: { verification: "verified" } });
  await answer(admin, flow, "approve");
  await soon(() => statuses(world, "pipeline")).toEqual(["SUCCEEDED"]);

  await sluice("apply", flowId);
  expect(readFileSync(join(repo, "src/cart.js"), "utf8")).toContain("(100 - discountPercent)");
  await execa(process.execPath, ["--test"], { cwd: repo });

  const histories = JSON.stringify(await Promise.all((await allExecutions(world)).map(historyOf)));
  expect(histories).toContain(flowId);
  expect(histories).not.toMatch(new RegExp(`discount|cart|${world.scripted.apiKey}`, "i"));
  expect(world.faults).toEqual([]);
}, 180_000);
