import { readdir, rm, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { execa } from "execa";

const keptUnusedMs = 14 * 24 * 60 * 60 * 1000;

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Also removes what a tool has made read-only, as Go does its modules. */
export async function removeFolder(folder: string): Promise<void> {
  try {
    await rm(folder, { recursive: true, force: true });
  } catch {
    await execa("chmod", ["-R", "u+rwX", folder], { reject: false });
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Removes the folders in `parent` that nothing has touched for two weeks. */
export async function removeUnused(parent: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const folder = join(parent, name);
    const stats = await stat(folder).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > keptUnusedMs) await removeFolder(folder);
  }
}
