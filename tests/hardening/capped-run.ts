import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pipelineScript, typoRequest } from "@sluice/testkit/pipeline/script";
import { expect } from "vitest";
import { headless, hostedAt, startMachine } from "../cli/support.ts";
import { answer, startWorld } from "../support/world.ts";

const noter = new URL("note-peak-memory.ts", import.meta.url);
const maxResidentMB = 500;

/** A user's machine whose every `sluice` process has a small heap. Its service is its own, or a `hosted` one. */
export async function startCappedMachine({ hosted = false, roles, files } = {}) {
  const world = hosted && (await startWorld({ script: pipelineScript(roles) }));
  const machine = await startMachine({ roles, files });
  const peaks = join(machine.folder, "peaks");
  const env = {
    ...(world && hostedAt(world)),
    NODE_OPTIONS: `--max-old-space-size=160 --import=${noter}`,
    PEAK_MEMORY_FILE: peaks,
  };
  const json = (...args) => machine.json(args, { env });
  const run = () => json("run", typoRequest, "--tier", "standard", ...headless);

  return {
    ...machine,
    model: world ? world.scripted : machine.model,
    run,
    async runAndApply() {
      const waiting = await run();
      expect(waiting).toMatchObject({ gate: { kind: "plan" } });
      await answer(world ? world.admin : await machine.owner(), waiting, "approve");
      const flow = await json("attach", "--no-sandbox");
      expect(flow).toMatchObject({ run: { verification: "verified" } });
      expect(await json("apply")).toMatchObject({ exitCode: 0, repos: [{ conflicts: [], moved: false }] });
      expect(machine.read("src/greeting.txt")).toBe("Hello\n");
      return flow;
    },
    async expectLittleMemory() {
      if (!world) await json("stop");
      const read = () =>
        readFileSync(peaks, "utf8")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line));
      await expect
        .poll(() => read().map(([command]) => command), { timeout: 20_000 })
        .toContain(world ? "attach" : "serve");
      console.info("The most MB that each command held:", read().join(" "));
      expect(read().filter(([, megabytes]) => megabytes > maxResidentMB)).toEqual([]);
    },
  };
}
