import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { bench, put } from "../../test/bench.ts";
import { registriesFor } from "./registries.ts";

it("asks again after a package manager that was missing has been installed", async () => {
  const { folder } = bench();
  vi.stubEnv("PATH", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await registriesFor(["Gemfile"])).urls).toEqual([]);

  put(folder, { gem: "#!/bin/sh\necho https://user:password@gems.example/" });
  chmodSync(join(folder, "gem"), 0o755);
  expect((await registriesFor(["Gemfile"])).urls.map(String)).toEqual(["https://gems.example/"]);
});
