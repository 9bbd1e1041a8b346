import { typoRepo, typoRequest } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { startWorkingWorld } from "../support/working-world.ts";
import { allEvents } from "../support/world.ts";
import { expectProgressForms } from "./progress-contract.ts";

it("keeps to the allowed forms while a run waits for the provider or in the queue", async () => {
  const overloaded = { error: { status: 529, message: "SCRIPTED overload", retryAfterSeconds: 600 } };
  const { admin, storeBase } = await startWorkingWorld({ script: () => overloaded });
  await admin.updateSettings({ limits: { concurrentRuns: 1 } });
  const input = { request: typoRequest, repos: [await storeBase(typoRepo)] };
  const [first, second] = [await admin.startRun(input), await admin.startRun(input)];
  await admin.cancelFlow({ flowId: first.flowId });

  const { flowId } = second;
  const lines = async () =>
    (await allEvents(admin, flowId)).filter(({ type }) => type === "progress").map(({ text }) => text);
  await expect
    .poll(lines, { timeout: 30_000 })
    .toEqual([
      "dev-flow triage start: tier=pending track=pending",
      "Queued: the project is at its limit of runs at once, with 0 waiting ahead",
      "Left the queue",
      "Model attempt 1 failed, trying again in 600 s",
    ]);
  expectProgressForms(await lines());
  await admin.cancelFlow({ flowId });
});
