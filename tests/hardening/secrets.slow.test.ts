import { readServiceFile } from "@sluice/cli/serve/service-file";
import { typoRepo, typoRequest } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { headless, startMachine } from "../cli/support.ts";
import { filesIn, leaksOf } from "./leaks.ts";

it("a local run leaves the model's key nowhere, and its own keys only in service.json", async () => {
  const files = { ...typoRepo, "check.sh": `env; ${typoRepo["check.sh"]}` };
  const machine = await startMachine({ files });
  const started = await machine.sluice(["run", typoRequest, ...headless]);
  await machine.approve(await machine.json(["show"]));
  const attached = await machine.sluice(["attach", "--no-sandbox"]);
  expect(attached.stdout).toContain("Verified");
  const { agentKey, runnerToken, ownerSession } = readServiceFile(machine.data);
  await machine.sluice(["stop"]);

  const places = {
    ...filesIn(machine.folder),
    terminal: [started, attached].map(({ stdout, stderr }) => stdout + stderr),
    prompts: machine.model.requests.map(({ request }) => request),
  };
  expect(leaksOf({ modelKey: machine.model.apiKey, agentKey, runnerToken, ownerSession }, places)).toEqual([
    "agentKey in data/service.json",
    "runnerToken in data/service.json",
    "ownerSession in data/service.json",
  ]);
});
