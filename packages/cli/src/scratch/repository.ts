import { devNull } from "node:os";
import { execa } from "execa";

/** Makes `folder` a repository if need be, and commits all of it. The user's git settings and hooks play no part. */
export async function commitAll(folder: string): Promise<void> {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const git = execa({ cwd: folder, env, extendEnv: false });
  await git`git init --quiet --initial-branch main`;
  await git`git add --all`;
  await git`git -c user.name=Sluice -c user.email=sluice@example.com commit --quiet --allow-empty -m Sample`;
}
