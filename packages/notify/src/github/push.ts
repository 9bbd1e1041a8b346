import { SluiceError } from "@sluice/core/error";
import { type Proposal, requireOwnTip } from "@sluice/core/github/proposal";
import type { FileEdit } from "@sluice/core/job/commit";
import { isRateLimit, type Remote } from "./client.ts";
import { commitAt, tipOf } from "./repository.ts";

/** Each takes a request, and GitHub allows 80 that create something in a minute. */
const maxBinaryFiles = 50;
const filesPerRequest = 300;

export interface Push {
  proposal: Proposal;
  /** The tree that `edits` start from. */
  parentTree: string;
  edits: FileEdit[];
  author: { name: string; email: string; date: string };
}

export function needsCli(reason: string): SluiceError {
  return new SluiceError("conditions_unmet", `${reason} Run \`sluice pr\` in a checkout instead.`);
}

/** Makes the branch's tip the proposal's tree, through the API alone. The same push always makes the same commit. */
export async function pushBranch(remote: Remote, push: Push): Promise<void> {
  const { request, at } = remote;
  const { proposal, author } = push;
  const { branch, baseCommit, tree, message } = proposal;
  const ref = `heads/${branch}`;
  const tip = await tipOf(remote, branch);
  const there = tip && (await commitAt(remote, tip));
  if (there && there.tree === tree) return;
  if (there) requireOwnTip(proposal, there);

  if ((await commitAt(remote, baseCommit))?.tree !== push.parentTree) {
    throw needsCli("The run began with uncommitted work, which GitHub does not have.");
  }
  if ((await writeTree(remote, push)) !== tree) {
    throw needsCli("GitHub built a tree other than the verified one.");
  }

  const commit = { ...at, message, tree, parents: [tip ?? baseCommit], author, committer: author };
  const { sha } = (await request("POST /repos/{owner}/{repo}/git/commits", commit)).data;
  const moved = tip
    ? request("PATCH /repos/{owner}/{repo}/git/refs/{ref}", { ...at, ref, sha, force: false })
    : request("POST /repos/{owner}/{repo}/git/refs", { ...at, ref: `refs/${ref}`, sha });
  await moved.catch(async (error: unknown) => {
    // A second delivery of the same notice may have come first.
    if (isRateLimit(error) || (await tipOf(remote, branch)) !== sha) throw error;
  });
}

async function writeTree({ request, at }: Remote, { parentTree, edits }: Push): Promise<string> {
  if (edits.filter((edit) => "base64" in edit).length > maxBinaryFiles) {
    throw needsCli(`The patch has over ${maxBinaryFiles} binary or empty files.`);
  }

  const entries = [];
  // Deletions go first, so that a file can give way to a folder of its name.
  for (const edit of edits.toSorted((a, b) => Number("deleted" in b) - Number("deleted" in a))) {
    const entry = { path: edit.path, mode: edit.mode as "100644", type: "blob" as const };
    if ("deleted" in edit) entries.push({ ...entry, sha: null });
    else if ("text" in edit) entries.push({ ...entry, content: edit.text });
    else {
      const blob = { ...at, content: edit.base64, encoding: "base64" };
      entries.push({ ...entry, sha: (await request("POST /repos/{owner}/{repo}/git/blobs", blob)).data.sha });
    }
  }
  let tree = parentTree;
  for (let from = 0; from < entries.length; from += filesPerRequest) {
    const some = { ...at, base_tree: tree, tree: entries.slice(from, from + filesPerRequest) };
    tree = (await request("POST /repos/{owner}/{repo}/git/trees", some)).data.sha;
  }
  return tree;
}
