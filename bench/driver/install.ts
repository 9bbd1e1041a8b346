import { copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import type { Subject } from "../subjects/subject.ts";

/** Outside the project, so that no peer can reach our dependencies, and an unprivileged server can read it. */
export const folderOf = (name: string): string => join(tmpdir(), "sluice-bench", name);
export const nodeOf = (name: string): string => join(folderOf(name), "node");

export async function install(name: string, { needs, build }: Subject): Promise<void> {
  const cwd = folderOf(name);
  mkdirSync(cwd, { recursive: true });
  // Each has its own copy, or its memory would leave out the pages that it shares with the driver and the others.
  copyFileSync(process.execPath, nodeOf(name));
  await build?.();
  if (!needs) return;
  cpSync(join(import.meta.dirname, "../peers"), cwd, { recursive: true });
  const marker = join(cwd, "installed");
  if (existsSync(marker)) return;

  const run = execa({ cwd, stdout: process.stderr, stderr: "inherit" });
  await run`npm install --prefix . --ignore-scripts ${needs.npm}`;
  if (needs.conda)
    await run`micromamba create --yes --quiet --prefix ./conda --override-channels -c conda-forge ${needs.conda}`;
  if (needs.compile) {
    // Node's own package has the headers, which node-gyp would otherwise download.
    const node = `node-${process.platform}-${process.arch}`;
    await run`npm install --prefix . --ignore-scripts ${node}@${process.versions.node}`;
    const env = { npm_config_nodedir: join(cwd, "node_modules", node), npm_config_build_from_source: "true" };
    await run({ env })`npm rebuild --prefix . ${needs.compile}`;
  }
  writeFileSync(marker, "");
}
