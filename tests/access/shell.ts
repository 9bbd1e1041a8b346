import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";

const main = join(import.meta.dirname, "../../packages/cli/src/main.ts");

export function newShell() {
  const data = mkdtempSync(join(tmpdir(), "sluice-login-"));
  onTestFinished(() => rmSync(data, { recursive: true, force: true }));
  const sluice = (...words) =>
    execa(process.execPath, [main, ...words, "--json", "--data", data], { reject: false, timeout: 50_000 });
  return { data, sluice };
}
