import { SluiceError } from "@sluice/core/error";
import { RepositoryName } from "@sluice/core/github/settings";
import { publicGitHub, type Remote, remoteOf } from "@sluice/notify/github/client";
import type { Checkout } from "@sluice/runner/base/checkout";
import { execa } from "execa";

export interface OnGitHub {
  /** The repository's page. */
  url: string;
  /** Undefined when the user has no token for the API. */
  remote: Remote | undefined;
}

/** `owner/name`, if this address in any of git's spellings is on that server. */
export function repositoryAt(address: string, server: string): string | undefined {
  const url = URL.parse(address.includes("://") ? address : `ssh://${address.replace(/:\/?/, "/")}`);
  if (url?.hostname.toLowerCase().replace(/^(ssh|www)\./, "") !== new URL(server).hostname) return undefined;
  return RepositoryName.safeParse(url.pathname.replace(/^\/|(\.git)?\/?$/g, "")).data;
}

/** Undefined for a remote on any other git host. */
export async function findOnGitHub({ git, root }: Checkout, name: string): Promise<OnGitHub | undefined> {
  const names = (await git.line(["remote"])).split("\n");
  if (!names.includes(name))
    throw new SluiceError(
      "invalid_input",
      `${root} has no remote "${name}". Add one, or name another with --remote.`,
    );
  const server = (process.env.GITHUB_SERVER_URL || publicGitHub).replace(/\/$/, "");
  const repository = repositoryAt(await git.line(["remote", "get-url", "--push", name]), server);
  if (!repository) return undefined;
  const token = await tokenFor(new URL(server), root);
  return { url: `${server}/${repository}`, remote: token ? remoteOf(server, repository, token) : undefined };
}

/** From the environment, the GitHub CLI or git's credential helper. It goes to GitHub, and never to the service. */
async function tokenFor(server: URL, cwd: string): Promise<string | undefined> {
  const given = process.env.GH_TOKEN || process.env.GITHUB_TOKEN;
  if (given) return given;
  const quiet = {
    cwd,
    reject: false,
    timeout: 20_000,
    env: { GIT_TERMINAL_PROMPT: "0", GIT_ASKPASS: "" },
  } as const;
  const gh = await execa("gh", ["auth", "token", "--hostname", server.host], quiet);
  if (!gh.failed && gh.stdout) return gh.stdout;
  const { stdout } = await execa("git", ["credential", "fill"], {
    ...quiet,
    input: `url=${server.origin}\n\n`,
  });
  return /^password=(.+)$/m.exec(stdout)?.[1];
}
