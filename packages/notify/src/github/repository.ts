import type { Remote } from "./client.ts";
import { unless } from "./client.ts";

export async function commitAt(
  { request, at }: Remote,
  commit_sha: string,
): Promise<{ message: string; tree: string } | undefined> {
  const found = await unless(
    404,
    request("GET /repos/{owner}/{repo}/git/commits/{commit_sha}", { ...at, commit_sha }),
  );
  return found && { message: found.data.message, tree: found.data.tree.sha };
}

/** The commit that a branch points to, if there is such a branch. */
export async function tipOf({ request, at }: Remote, branch: string): Promise<string | undefined> {
  const found = await unless(
    404,
    request("GET /repos/{owner}/{repo}/git/ref/{ref}", { ...at, ref: `heads/${branch}` }),
  );
  return found?.data.object.sha;
}

export async function defaultBranchOf({ request, at }: Remote): Promise<string> {
  return (await request("GET /repos/{owner}/{repo}", at)).data.default_branch;
}
