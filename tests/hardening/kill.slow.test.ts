import { setTimeout as sleep } from "node:timers/promises";
import { typoRepo, typoRequest } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { startMachine } from "../cli/support.ts";
import { storeBase } from "../support/working-world.ts";
import { answer, flowWhen } from "../support/world.ts";
import { randomFrom } from "./random.ts";
import { newLedger, serve } from "./served.ts";

const kills = Number(process.env.KILLS ?? 12);

/** A job that was cut off five times halts its run, and a person then resumes it. */
async function toReview(admin, flowId) {
  for (let resumes = 0; ; ) {
    const flow = await flowWhen(admin, flowId, ({ gate, haltedBy }) => gate || (haltedBy && resumes === 0));
    if (flow.gate?.kind === "review") return flow;
    if (flow.gate) await answer(admin, flow, "approve");
    else {
      expect(flow.run.halt.detail).toContain("none finished it");
      await admin.resumeFlow({ flowId });
      resumes++;
    }
  }
}

it(`loses nothing that it acknowledged to ${kills} kill -9 under load`, {
  timeout: kills * 30_000,
}, async () => {
  const machine = await startMachine();
  const random = randomFrom(kills);
  const ledger = newLedger();
  const runs = [];

  for (let round = 0; round < kills; round++) {
    const service = await serve(machine);
    const { admin } = service;
    await ledger.check(service);
    if (round % 10 === 0) {
      const repos = [await storeBase(admin, typoRepo)];
      runs.push(await admin.startRun({ request: typoRequest, repos, headless: true }));
    }
    const latest = await admin.getFlow({ flowId: runs.at(-1).flowId });
    if (latest.gate?.kind === "plan") await answer(admin, latest, "approve");

    expect(await ledger.write(service, 1)).toBeUndefined();
    const writers = Array.from({ length: 8 }, () => ledger.write(service));
    await sleep(random.below(400));
    expect(await service.end("SIGKILL")).not.toMatch(/failed|met a fault/);
    await Promise.all(writers);
  }

  const service = await serve(machine);
  expect(await ledger.check(service, { all: true })).toBeGreaterThan(kills);
  await ledger.checkRetries(service);
  for (const { flowId } of runs)
    expect((await toReview(service.admin, flowId)).run.verification).toBe("verified");
});

it("a second service on the same data folder is refused, and disturbs nothing", async () => {
  const machine = await startMachine();
  const service = await serve(machine);
  const ledger = newLedger();
  const [failure] = await Promise.all([
    ledger.write(service, 40),
    expect(serve(machine)).rejects.toThrow(/Another Sluice service is using .*`sluice stop`/),
  ]);
  expect(failure).toBeUndefined();
  expect(await ledger.check(service)).toBe(40);
  expect(await machine.json(["stop"])).toMatchObject({ stopped: true });
});
