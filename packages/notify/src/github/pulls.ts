import { SluiceError } from "@sluice/core/error";
import type { Proposal } from "@sluice/core/github/proposal";
import type { Pull } from "@sluice/core/github/pull";
import { isRateLimit, type Remote } from "./client.ts";
import { defaultBranchOf, tipOf } from "./repository.ts";

interface Listed {
  number: number;
  html_url: string;
  state: string;
  merged_at: string | null;
  body: string | null;
}

export function pullOf({ name }: Remote, { number, html_url: url, state, merged_at }: Listed): Pull {
  const unmerged = state === "open" ? "open" : "closed";
  return { repository: name, number, url, state: merged_at ? "merged" : unmerged, check: null };
}

/** The branch's open pull request. One that people have ended is refused, so that nothing is pushed past it. */
export async function openPullOf(remote: Remote, { branch }: Proposal): Promise<Listed | undefined> {
  const { request, at } = remote;
  const { data } = await request("GET /repos/{owner}/{repo}/pulls", {
    ...at,
    head: `${at.owner}:${branch}`,
    state: "all",
  });
  const open = data.find(({ state }) => state === "open");
  if (open || !data[0]) return open;
  const { url, state } = pullOf(remote, data[0]);
  const cure = state === "closed" ? "Reopen it, then ask again." : "Start a new run for further work.";
  throw new SluiceError("conditions_unmet", `${url} is ${state}, so nothing was pushed. ${cure}`);
}

/** The branch that the run began on, while GitHub has it, and otherwise the default branch. */
export async function baseBranchOf(remote: Remote, began: string | undefined): Promise<string> {
  return began && (await tipOf(remote, began)) ? began : defaultBranchOf(remote);
}

async function createPull(remote: Remote, proposal: Proposal, base: string): Promise<Listed> {
  const { branch: head, title, body } = proposal;
  try {
    const draft = { ...remote.at, head, base, title, body, draft: true };
    return (await remote.request("POST /repos/{owner}/{repo}/pulls", draft)).data;
  } catch (error) {
    const raced = !isRateLimit(error) && (await openPullOf(remote, proposal));
    if (!raced) throw error;
    return raced;
  }
}

/** However often it is called, and by however many at once, the branch ends with one pull request. */
export async function ensurePull(remote: Remote, proposal: Proposal, base: string): Promise<Pull> {
  const { request, at } = remote;
  const { body, tree } = proposal;
  const pull = (await openPullOf(remote, proposal)) ?? (await createPull(remote, proposal, base));
  // People's edits of the description stay until it is about another tree.
  if (!pull.body?.includes(tree)) {
    await request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", {
      ...at,
      pull_number: pull.number,
      body,
    });
  }
  return pullOf(remote, pull);
}
