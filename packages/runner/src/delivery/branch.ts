import { SluiceError } from "@sluice/core/error";
import { type Proposal, requireOwnTip } from "@sluice/core/github/proposal";
import type { RepoState } from "@sluice/core/job/workspace";
import { someOf } from "@sluice/core/text";
import type { Checkout } from "../base/checkout.ts";
import { openWork } from "../base/store.ts";
import type { BlobTransfer } from "../dispatcher.ts";
import { type Git, GitError } from "../git/git.ts";
import { textOf } from "../git/paths.ts";
import { changesBetween, idList, missingFrom } from "../git/trees.ts";
import { commitTrees } from "./commit-tree.ts";

export interface BranchOptions {
  checkout: Checkout;
  state: RepoState;
  proposal: Proposal;
  remote: string;
  blobs: BlobTransfer;
  /** The folder that `snapshot` is given. */
  cache: string;
  /** Whether uncommitted work that the run began with may be published too. */
  includeUncommitted: boolean;
}

export interface Pushed {
  commit: string;
  pushed: boolean;
  /** The user's own commits below it that the remote was not known to have. */
  commitsAlong: number;
}

/**
 * Makes the remote's branch hold the proposal's tree, with the user's own name and credentials. It adds objects
 * and that one branch to their repository, and touches no file, index or other branch.
 */
export async function pushBranch(options: BranchOptions): Promise<Pushed> {
  const { checkout, proposal, remote } = options;
  const { git } = checkout;
  const ref = `refs/heads/${proposal.branch}`;
  try {
    const tip = await fetchTip(git, remote, ref);
    const there = tip && {
      tree: await treeAt(git, tip),
      message: await git.line(["cat-file", "commit", tip]),
    };
    if (there && there.tree === proposal.tree) return { commit: tip, pushed: false, commitsAlong: 0 };
    if (there) requireOwnTip(proposal, there);

    await importTree(options);
    const sign = (await git.line(["config", "--bool", "commit.gpgSign"], { accept: [1] })) === "true";
    const commit = await git.line(
      ["commit-tree", ...(sign ? ["-S"] : []), "-p", tip || proposal.baseCommit, proposal.tree],
      { input: proposal.message },
    );
    const unknown = ["rev-list", "--count", proposal.baseCommit, "--not", `--remotes=${remote}`];
    const commitsAlong = tip ? 0 : Number(await git.line(unknown));
    await git.bytes([
      "push",
      "--quiet",
      "--no-follow-tags",
      "--recurse-submodules=check",
      remote,
      `${commit}:${ref}`,
    ]);
    await moveLocalBranch(git, proposal.branch, commit, tip);
    return { commit, pushed: true, commitsAlong };
  } catch (error) {
    throw error instanceof GitError ? new SluiceError("conditions_unmet", error.message) : error;
  }
}

const treeAt = (git: Git, commit: string): Promise<string> => git.line(["rev-parse", `${commit}^{tree}`]);

/** Empty when the remote has no such branch. */
async function fetchTip(git: Git, remote: string, ref: string): Promise<string> {
  const url = await git.line(["remote", "get-url", "--push", remote]);
  const lines = (await git.line(["ls-remote", "--", url, ref])).split("\n");
  const [tip = ""] = lines.find((line) => line.endsWith(`\t${ref}`))?.split("\t") ?? [];
  const quietly = [
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--no-auto-gc",
  ];
  if (tip) await git.bytes(["fetch", ...quietly, "--", url, ref]);
  return tip;
}

/** Builds the verified tree apart, and copies what the base commit lacks into the user's repository. */
async function importTree({
  checkout,
  state,
  proposal,
  blobs,
  cache,
  includeUncommitted,
}: BranchOptions): Promise<void> {
  const { git, root } = checkout;
  const { baseCommit } = proposal;
  const committed = await git.resolve(`${baseCommit}^{tree}`);
  if (!committed) {
    const cure = "Fetch it, or name another checkout with --repo";
    throw new SluiceError(
      "invalid_input",
      `${root} lacks the commit ${baseCommit}, on which the run began. ${cure}.`,
    );
  }
  const store = await openWork(cache, state, blobs);
  const { tree, parentTree } = await commitTrees(store, state, blobs);
  if (tree !== proposal.tree)
    throw new Error(`The patch gives the tree ${tree}, and its receipt names ${proposal.tree}.`);

  const listings = await Promise.all(
    [tree, parentTree].map((one) => store.fields(["ls-tree", "-r", "-t", "-z", one])),
  );
  const ids = listings.flat().flatMap((line) => /^\d+ (?:blob|tree) (\w+)/.exec(line)?.[1] ?? []);
  const missing = await missingFrom(git, new Set([tree, parentTree, ...ids]));
  const pack = await store.bytes(["pack-objects", "--stdout", "-q"], { input: idList(missing) });
  await git.bytes(["unpack-objects", "-q"], { input: pack });

  if (parentTree === committed || includeUncommitted) return;
  const paths = (await changesBetween(git, committed, parentTree)).map(({ path }) => textOf(path));
  throw new SluiceError(
    "conditions_unmet",
    `The verified tree holds work that was uncommitted when the run began: ${someOf(paths)}. Pass --include-uncommitted to push that too.`,
  );
}

/** Git will not move a branch that is checked out, and one with the user's own commits is not ours to move. */
async function moveLocalBranch(git: Git, branch: string, commit: string, tip: string): Promise<void> {
  const local = await git.resolve(`refs/heads/${branch}`);
  if (!local || local === tip)
    await git.bytes(["branch", "--force", "--no-track", branch, commit], { accept: [128] });
}
