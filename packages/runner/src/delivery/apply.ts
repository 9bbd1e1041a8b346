import { join, resolve } from "node:path";
import { SluiceError } from "@sluice/core/error";
import { type RepoState, treeOf } from "@sluice/core/job/workspace";
import { capture } from "../base/capture.ts";
import { findCheckout, mirrorOf } from "../base/checkout.ts";
import { buildCheckpoint, openBase } from "../base/store.ts";
import type { BlobTransfer } from "../dispatcher.ts";
import { removeUnused } from "../folders.ts";
import { rawOf, textOf } from "../git/paths.ts";
import { changesBetween, modes, readBlobs, type Version } from "../git/trees.ts";
import { isObstructed, readFromDisk, type Writes, writeToDisk } from "./disk.ts";
import { type File, isSame, mergeFile } from "./merge.ts";

export interface Target extends RepoState {
  /** The user's checkout of this repository, or any folder in it. */
  folder: string;
  /** Further new files, by their path from the top of the repository. */
  extraFiles?: { path: string; content: string | Uint8Array }[];
}

export interface ApplyOptions {
  targets: Target[];
  blobs: BlobTransfer;
  /** The folder that `snapshot` is given. */
  cache: string;
  /** Write even so: with markers in a text file, and any other file in conflict left as the user has it. */
  allowConflicts?: boolean;
}

export interface RepoOutcome {
  repo: string;
  root: string;
  /** The paths to write or delete. Empty when the patch is already there. */
  files: string[];
  conflicts: string[];
  /** The checkout is not the base, so the result is not the tree that was verified. */
  moved: boolean;
}

export interface Applied {
  /** False when a conflict stopped it, and then no repository was changed. */
  written: boolean;
  repos: RepoOutcome[];
}

/** Writes patches to working trees, uncommitted and with the index untouched. */
export async function apply(options: ApplyOptions): Promise<Applied> {
  const plans = await Promise.all(options.targets.map((target) => planFor(target, options)));
  const repos = plans.map(({ outcome }) => outcome);
  const written = options.allowConflicts === true || repos.every(({ conflicts }) => conflicts.length === 0);
  if (written) await writeAll(plans);
  await removeUnused(join(options.cache, "bases"));
  return { written, repos };
}

interface Plan {
  outcome: RepoOutcome;
  writes: Writes;
  undo: Writes;
}

async function planFor(target: Target, { blobs, cache }: ApplyOptions): Promise<Plan> {
  const checkout = await findCheckout(target.folder);
  const { root } = checkout;
  const git = await openBase(join(resolve(cache), "bases"), target.base, blobs);
  await buildCheckpoint(git, target, blobs);

  const changes = await changesBetween(git, target.base.tree, treeOf(target));
  const contents = await readBlobs(
    git,
    changes.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat()),
  );
  const fileOf = (version: Version | null): File | null =>
    version && { mode: version.mode, content: contents.get(version.id) ?? Buffer.alloc(0) };
  const wanted = [
    ...changes.map(({ path, before, after }) => ({ path, before: fileOf(before), after: fileOf(after) })),
    ...(target.extraFiles ?? []).map(({ path, content }) => ({
      path: rawOf(path),
      before: null,
      after: { mode: modes.file, content: Buffer.from(content) },
    })),
  ];

  const writes: Writes = new Map();
  const undo: Writes = new Map();
  const conflicts = new Set<string>();
  let merged = false;
  for (const { path, before, after } of wanted) {
    requireInside(path);
    const yours = await readFromDisk(root, path);
    const { file, conflict } = await mergeFile(git, before, yours, after);
    if (conflict) conflicts.add(path);
    merged ||= !isSame(file, after);
    if (isSame(file, yours)) continue;
    writes.set(path, file);
    undo.set(path, yours);
  }
  for (const [path, file] of writes) {
    if (!file || !(await isObstructed(root, path, writes))) continue;
    conflicts.add(path);
    writes.delete(path);
    undo.delete(path);
  }

  const touched = new Set(wanted.map(({ path }) => path));
  const others = (listing: string[]): string =>
    listing.filter((line) => !touched.has(line.slice(line.indexOf("\t") + 1))).join("\0");
  const mirror = await mirrorOf(checkout, cache);
  const baseFiles = others(await git.fields(["ls-tree", "-r", "-z", target.base.tree]));
  const matchesBase = async (uncommitted: "tracked" | "all"): Promise<boolean> => {
    const { tree } = await capture(checkout, mirror, uncommitted);
    return others(await mirror.fields(["ls-tree", "-r", "-z", tree])) === baseFiles;
  };
  // The base may or may not have taken in files that git does not track.
  const moved = merged || !((await matchesBase("tracked")) || (await matchesBase("all")));

  const files = [...writes.keys()].map(textOf);
  return {
    outcome: { repo: target.base.name, root, files, conflicts: [...conflicts].map(textOf), moved },
    writes,
    undo,
  };
}

function requireInside(path: string): void {
  if (path.split("/").some((part) => ["", ".", "..", ".git"].includes(part.toLowerCase()))) {
    throw new SluiceError(
      "invalid_input",
      `${textOf(path)} is not a path in the working tree, so nothing was written.`,
    );
  }
}

async function writeAll(plans: Plan[]): Promise<void> {
  const begun: Plan[] = [];
  try {
    for (const plan of plans) {
      begun.push(plan);
      await writeToDisk(plan.outcome.root, plan.writes);
    }
  } catch (error) {
    // One at a time, since the path that failed is likely to fail again. New files go first, to make room.
    for (const { outcome, undo } of begun) {
      for (const entry of [...undo].sort(([, a], [, b]) => Number(a !== null) - Number(b !== null))) {
        await writeToDisk(outcome.root, new Map([entry])).catch(() => undefined);
      }
    }
    throw error;
  }
}
