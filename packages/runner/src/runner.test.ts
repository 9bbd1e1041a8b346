import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SluiceError } from "@sluice/core/error";
import { expect, it, onTestFinished, vi } from "vitest";
import { bench, callsOf, processesWith } from "../test/bench.ts";
import { startRunner } from "./runner.ts";

const soon = { timeout: 30_000 };

async function runnerWith(spec, override) {
  const { data, repo, flow, blobs } = bench();
  const queue = [(await flow(repo({ a: "a" }))).claimed(spec)];
  const results = [];
  const dispatcher = override({
    ...blobs,
    claim: async (signal) => queue.shift() ?? once(signal, "abort").then(() => null),
    renew: async () => {},
    finish: async (_, result) => void results.push(result),
    ended: async () => [],
  });
  const folder = join(data, "runner");
  const runner = startRunner({ dispatcher, folder, sandbox: "off", hidden: [], tidyEveryMs: 20 });
  onTestFinished(() => runner.stop());
  return { results, workspaces: () => readdirSync(join(folder, "work"), { recursive: true }).slice(1) };
}

function failingOnce(request, error) {
  return vi.fn(request).mockRejectedValueOnce(error);
}

it("gets over a service that is down, and removes the workspace once the flow has ended", async () => {
  const down = new SluiceError("unavailable", "Down.");
  let hasEnded = false;
  const { results, workspaces } = await runnerWith({ kind: "tools", access: "read", calls: [] }, (real) => ({
    ...real,
    claim: failingOnce(real.claim, down),
    download: failingOnce(real.download, new TypeError("fetch failed")),
    finish: failingOnce(real.finish, down),
    ended: async (flowIds) => (hasEnded ? flowIds : []),
  }));
  await expect.poll(() => results, soon).toMatchObject([{ kind: "tools" }]);
  expect(workspaces()).not.toEqual([]);
  hasEnded = true;
  await expect.poll(workspaces, soon).toEqual([]);
});

it("says so when the service refuses a result", async () => {
  const { results } = await runnerWith({ kind: "survey" }, (real) => ({
    ...real,
    finish: failingOnce(real.finish, new SluiceError("too_large", "Too large.")),
  }));
  await expect
    .poll(() => results, soon)
    .toMatchObject([{ kind: "failed", message: expect.stringContaining("Too large.") }]);
});

it("ends the command, and reports nothing, when the lease is lost", async () => {
  const marker = `sleep 600.${process.pid}1`;
  const renewing = vi.spyOn(globalThis, "setInterval");
  onTestFinished(() => renewing.mockRestore());
  const calls = callsOf([["run", { command: `trap '' TERM; ${marker} & wait` }]]);
  const { results } = await runnerWith({ kind: "tools", access: "write", calls }, (real) => ({
    ...real,
    renew: () => Promise.reject(new SluiceError("lease_lost", "Cancelled.")),
  }));
  await expect.poll(() => processesWith(marker), soon).toContain(marker);
  const [renew] = renewing.mock.calls.find(([, everyMs]) => everyMs === 3000);
  renew();
  await expect.poll(() => processesWith(marker), soon).toEqual([]);
  expect(results).toEqual([]);
});
