import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { typoRepo, typoRequest } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { startMachine } from "../cli/support.ts";
import { storeBase } from "../support/working-world.ts";
import { answer, flowWhen } from "../support/world.ts";
import { expectRequestLimits, MB } from "./request-limits.ts";
import { serve } from "./served.ts";

const capped = { env: { NODE_OPTIONS: "--max-old-space-size=160" } };
const maxResidentMB = 500;

async function expectWithinMemory(service) {
  if (process.platform === "linux") {
    const [, kilobytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${service.pid}/status`, "utf8"));
    expect(kilobytes / 1024).toBeLessThan(maxResidentMB);
  }
  expect(await service.end()).not.toMatch(/failed|met a fault/);
}

it("takes each request at its limit, and refuses one more by the limit's name, in little memory", async () => {
  const service = await serve(await startMachine(), capped);
  await expectRequestLimits(service);
  await expectWithinMemory(service);
});

it("streams a base of 1 GB to disk, and refuses a larger one before reading it", {
  timeout: 300_000,
}, async () => {
  const service = await serve(await startMachine(), capped);
  const { url, agent } = service;
  const chunks = Array(1024).fill(Buffer.alloc(MB));
  const sha256 = chunks.reduce((hash, chunk) => hash.update(chunk), createHash("sha256")).digest("hex");
  const put = (bytes) =>
    request(`${url}/v1/blobs/${sha256}`, {
      method: "PUT",
      headers: { ...agent.headers, "content-length": bytes },
    });

  const over = put(1024 * MB + 1).on("error", () => {});
  over.flushHeaders();
  expect((await json((await once(over, "response"))[0])).error.message).toContain("1 GB");
  over.destroy();

  const [response] = await once(Readable.from(chunks).pipe(put(1024 * MB)), "response");
  expect(await json(response)).toEqual({ ok: true });
  await expectWithinMemory(service);
});

it("undoes a command that makes over 100 MB, and delivers one just under", { timeout: 180_000 }, async () => {
  const commands = [
    `head -c ${100 * MB + 1} /dev/zero > large.bin`,
    `head -c ${100 * MB - 100} /dev/zero > large.bin; echo Hello > src/greeting.txt; yes | head -c ${200 * MB}`,
  ];
  const developer = ({ turn }) =>
    turn === 1
      ? { tools: commands.map((command) => ({ name: "run", input: { command } })) }
      : { result: { summary: "Done" } };
  const machine = await startMachine({ roles: { developer } });
  const service = await serve(machine, capped);
  const { admin } = service;
  const repos = [await storeBase(admin, typoRepo)];
  const { flowId } = await admin.startRun({ request: typoRequest, repos, headless: true, tier: "standard" });
  await answer(admin, await flowWhen(admin, flowId, ({ gate }) => gate), "approve");

  const { run, gate } = await flowWhen(admin, flowId, (flow) => flow.gate);
  const { outputs } = machine.model.requests.findLast(({ role }) => role === "developer");
  expect(outputs[0].text).toContain("100 MB");
  expect(run.verification).toBe("verified");
  expect(gate.detail.files.map(({ path }) => path)).toEqual(["large.bin", "src/greeting.txt"]);
  await expectWithinMemory(service);
});
