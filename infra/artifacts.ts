import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Artifacts {
  /** Holds a bundle for each function. */
  functionsFolder: string;
  /** Each state machine's definition, with `{{step}}` and the like in place of the functions. */
  machines: Record<string, object>;
  runnerArchive: { file: string; sha256: string };
}

/** Builds afresh each time, so that no command of SST's can deploy stale code. */
export function runBuild(): Artifacts {
  const { root, work } = $cli.paths;
  const folder = join(work, "build");
  execFileSync(join(root, "scripts/with-tools"), ["node", join(root, "infra/deploy/build.ts"), folder]);
  return {
    functionsFolder: join(folder, "functions"),
    runnerArchive: {
      file: join(folder, "runner.tgz"),
      sha256: readFileSync(join(folder, "runner.sha256"), "utf8"),
    },
    machines: JSON.parse(readFileSync(join(folder, "machines.json"), "utf8")),
  };
}
