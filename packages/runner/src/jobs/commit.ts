import { isUtf8 } from "node:buffer";
import type { CommitForm, FileEdit } from "@sluice/core/job/commit";
import type { RepoState } from "@sluice/core/job/workspace";
import { cutTo } from "@sluice/core/text";
import { type CommitTrees, commitTrees, Obstacle } from "../delivery/commit-tree.ts";
import type { BlobTransfer } from "../dispatcher.ts";
import type { Git } from "../git/git.ts";
import { textOf } from "../git/paths.ts";
import { changesBetween, readBlobs } from "../git/trees.ts";

const maxEditBytes = 10 * 2 ** 20;

export async function commitForm(git: Git, state: RepoState, blobs: BlobTransfer): Promise<CommitForm> {
  const repo = state.base.name;
  try {
    const trees = await commitTrees(git, state, blobs);
    const edits = await editsBetween(git, trees);
    return { repo, ...trees, edits: edits && (await blobs.upload(Buffer.from(JSON.stringify(edits)))) };
  } catch (error) {
    if (error instanceof Obstacle) return { repo, tree: null, obstacle: cutTo(error.message, 4000) };
    throw error;
  }
}

async function editsBetween(git: Git, { parentTree, tree }: CommitTrees): Promise<FileEdit[] | null> {
  const changes = await changesBetween(git, parentTree, tree);
  const ids = changes.flatMap(({ after }) => after?.id ?? []);
  const sizes = await git.line(["cat-file", "--batch-check=%(objectsize)"], { input: ids.join("\n") });
  const bytes = sizes.split("\n").reduce((sum, size) => sum + Number(size), 0);
  // A missing object has no size, which makes the sum NaN.
  if (!(bytes <= maxEditBytes)) return null;

  const contents = await readBlobs(git, ids);
  return changes.map(({ path, before, after }): FileEdit => {
    const entry = { path: textOf(path), mode: (after ?? before)?.mode ?? "" };
    const content = after && contents.get(after.id);
    if (!content) return { ...entry, deleted: true };
    const isText = content.length > 0 && isUtf8(content) && !content.includes(0);
    return isText ? { ...entry, text: content.toString() } : { ...entry, base64: content.toString("base64") };
  });
}
