import { execFileSync } from "node:child_process";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";

export interface Account {
  id: number;
  login: string;
}

export interface StoredReview {
  id: number;
  user: Account;
  state: string;
  body: string;
  commit_id: string;
  author_association: string;
  comments: { path: string; diff_hunk: string; body: string }[];
}

export interface StoredPull {
  number: number;
  head: string;
  base: string;
  title: string;
  body: string;
  draft: boolean;
  state: "open" | "closed";
  merged_at: string | null;
  reviews: StoredReview[];
  comments: string[];
}

export interface Grant {
  permissions: Record<string, string>;
  /** The one repository that an installation's token was narrowed to. */
  repository?: string;
  account?: Account;
}

/** All that the stand-in knows, for a test to read and change. */
export interface Hub {
  url: string;
  /** `owner/name` of its repository, and the bare repository behind it. */
  name: string;
  folder: string;
  /** What the App's installation was granted. */
  permissions: Record<string, string>;
  tokens: Map<string, Grant>;
  pulls: StoredPull[];
  statuses: { sha: string; state: string; context: string; description: string }[];
  /** By user code, with the account that entered it. */
  devices: Map<string, { deviceCode: string; account?: Account }>;
  /** Answers a request in the stand-in's place, as an outage does. */
  intercept?: ((method: string, path: string) => Response | undefined) | undefined;
}

export function refuse(status: ContentfulStatusCode, message: string): never {
  throw new HTTPException(status, { res: Response.json({ message }, { status }) });
}

export function gitBytes({ folder }: Hub, args: string[], input: Uint8Array | string = "", env = {}): Buffer {
  const isolated = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", ...env };
  return execFileSync("git", args, { cwd: folder, env: isolated, input, stdio: "pipe", maxBuffer: 2 ** 28 });
}

export function git(...args: Parameters<typeof gitBytes>): string {
  try {
    return gitBytes(...args)
      .toString()
      .trim();
  } catch (error) {
    return refuse(422, `Validation Failed: ${(error as Error).message}`);
  }
}

export function resolve(hub: Hub, revision: string): string | undefined {
  const line = git(hub, ["cat-file", "--batch-check=%(objectname)"], `${revision}\n`);
  return line.endsWith(" missing") ? undefined : line;
}

export function tokenIn({ req }: Context): string | undefined {
  return req.header("authorization")?.split(" ")[1];
}

export function requireGrant(hub: Hub, token: string | undefined, permission: string, level: string): void {
  const grant =
    hub.tokens.get(token ?? "") ?? refuse(token ? 401 : 404, token ? "Bad credentials" : "Not Found");
  if (grant.repository && grant.repository !== hub.name) refuse(404, "Not Found");
  const held = grant.permissions[permission];
  if (permission !== "metadata" && held !== "write" && held !== level)
    refuse(403, "Resource not accessible by integration");
}
