import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { mkdir, readdir, rename, utimes } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { removeFolder } from "../folders.ts";

/** Where package managers keep downloads, under the home folder. Their settings and tokens lie elsewhere. */
const cachePaths = [
  ".bun/install/cache",
  ".cache",
  ".cargo/registry",
  ".gradle/caches",
  ".local/share/pnpm/store",
  ".m2/repository",
  ".npm/_cacache",
  ".yarn/berry/cache",
  "go/pkg/mod",
  "Library/Caches",
  "Library/pnpm/store",
];

async function copyCaches(from: string, to: string): Promise<void> {
  for (const path of cachePaths) {
    const source = join(from, path);
    if (!existsSync(source) || realpathSync(source) !== source) continue;
    await mkdir(dirname(join(to, path)), { recursive: true });
    const sharingBlocks = process.platform === "linux" ? "--reflink=auto" : "-c";
    await execa("cp", ["-RPp", sharingBlocks, source, join(to, path)]);
  }
}

async function versionsIn(cache: string): Promise<string[]> {
  return (await readdir(cache).catch(() => [])).filter((name) => !name.startsWith("draft-"));
}

/** Gives a new home folder a private copy of the cache, so that nothing done there reaches another workspace. */
export async function restoreCache(cache: string, home: string): Promise<void> {
  const [version] = await versionsIn(cache);
  if (!version) return;
  try {
    await utimes(cache, new Date(), new Date());
    await copyCaches(join(cache, version), home);
  } catch {
    // It was replaced in mid-copy, and no cache is safer than half of one.
    await removeFolder(home);
    await mkdir(home);
  }
}

/** Call it only on a home folder where nothing that a model wrote has run. */
export async function saveCache(cache: string, home: string, version: string): Promise<void> {
  const older = await versionsIn(cache);
  if (older.includes(version)) return;
  const draft = join(cache, `draft-${randomUUID()}`);
  try {
    await mkdir(draft, { recursive: true });
    await copyCaches(home, draft);
    await rename(draft, join(cache, version));
    for (const name of older)
      await rename(join(cache, name), `${draft}-${name}`).then(() => removeFolder(`${draft}-${name}`));
  } catch {
    // Another run saved it first, or the disk is full. The job needs neither to succeed.
    await removeFolder(draft);
  }
}
