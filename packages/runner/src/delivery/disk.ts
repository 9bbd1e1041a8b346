import { randomUUID } from "node:crypto";
import {
  chmod,
  lstat,
  mkdir,
  readdir,
  readFile,
  readlink,
  rename,
  rm,
  rmdir,
  symlink,
  writeFile,
} from "node:fs/promises";
import { posix } from "node:path";
import { onDisk, parentsOf } from "../git/paths.ts";
import { modes } from "../git/trees.ts";
import type { File } from "./merge.ts";

/** Raw paths, each with its new file or null to delete it. */
export type Writes = Map<string, File | null>;

/** The first parent of a raw path that is a file or a link. Nothing is read or written through one. */
async function blockingParent(root: string, path: string): Promise<string | undefined> {
  for (const parent of parentsOf(path)) {
    const stats = await lstat(onDisk(root, parent)).catch(() => undefined);
    if (!stats) return undefined;
    if (!stats.isDirectory()) return parent;
  }
  return undefined;
}

export async function readFromDisk(root: string, path: string): Promise<File | null> {
  if (await blockingParent(root, path)) return null;
  const place = onDisk(root, path);
  const stats = await lstat(place).catch(() => undefined);
  if (stats?.isSymbolicLink()) return { mode: modes.link, content: await readlink(place, "buffer") };
  if (!stats?.isFile()) return null;
  return { mode: stats.mode & 0o100 ? modes.executable : modes.file, content: await readFile(place) };
}

/** Whether something that `writes` does not delete stands where a file must go. */
export async function isObstructed(root: string, path: string, writes: Writes): Promise<boolean> {
  const parent = await blockingParent(root, path);
  if (parent) return writes.get(parent) !== null;
  const stays = async (inner: string): Promise<boolean> => {
    if (!(await lstat(onDisk(root, inner))).isDirectory()) return writes.get(inner) !== null;
    const names = await readdir(onDisk(root, inner), "latin1");
    return (
      names.length === 0 || (await Promise.all(names.map((name) => stays(`${inner}/${name}`)))).includes(true)
    );
  };
  const stats = await lstat(onDisk(root, path)).catch(() => undefined);
  return stats?.isDirectory() === true && stays(path);
}

/** Deletes first, so that a file can take the place of a folder. No file is ever left half written. */
export async function writeToDisk(root: string, writes: Writes): Promise<void> {
  for (const [path, file] of writes) {
    if (file) continue;
    await rm(onDisk(root, path), { force: true });
    // As in git, a folder goes with its last file.
    for (const parent of parentsOf(path).reverse()) await rmdir(onDisk(root, parent)).catch(() => undefined);
  }
  for (const [path, file] of writes) if (file) await replace(root, path, file);
}

async function replace(root: string, path: string, { mode, content }: File): Promise<void> {
  const folder = posix.dirname(path);
  const draft = onDisk(root, `${folder}/.sluice-${randomUUID()}`);
  const old = await lstat(onDisk(root, path)).catch(() => undefined);
  await mkdir(onDisk(root, folder), { recursive: true });
  try {
    if (mode === modes.link) {
      await symlink(content, draft);
    } else {
      const executable = mode === modes.executable;
      await writeFile(draft, content, { mode: executable ? 0o777 : 0o666 });
      // Those who could read the file still can, and no others.
      if (old?.isFile()) await chmod(draft, (old.mode & 0o666) | (executable ? (old.mode & 0o444) >> 2 : 0));
    }
    await rename(draft, onDisk(root, path));
  } finally {
    await rm(draft, { force: true });
  }
}
