import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SluiceError } from "@sluice/core/error";
import { expect, it, onTestFinished } from "vitest";
import { runStandalone } from "./standalone.ts";

it.each([
  ["has no job for it", async () => ({ job: null })],
  ["is down", () => Promise.reject(new SluiceError("unavailable", "SCRIPTED outage"))],
])("leaves when idle, if the service %s", async (_name, claimJob) => {
  const folder = mkdtempSync(join(tmpdir(), "sluice-runner-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const options = { folder, hidden: [], sandbox: "off", idleMs: 20, signal: new AbortController().signal };
  expect(await runStandalone({ claimJob }, options)).toBe("idle");
});
