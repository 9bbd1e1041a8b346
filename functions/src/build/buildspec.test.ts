import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { buildspecFor } from "./buildspec.ts";

it("installs the sandbox's programs though one of the image's package sources is refused", () => {
  const PATH = mkdtempSync(join(tmpdir(), "sluice-image-"));
  onTestFinished(() => rmSync(PATH, { recursive: true }));
  const scriptedApt = '#!/bin/sh\n[ "$1" = update ] && exit 100\necho "$@"\n';
  writeFileSync(join(PATH, "apt-get"), scriptedApt, { mode: 0o755 });

  const [command] = buildspecFor("").phases.install.commands;
  expect(execFileSync("/bin/sh", ["-c", command], { env: { PATH }, encoding: "utf8" })).toMatch(
    /^install .*bubblewrap/,
  );
});
