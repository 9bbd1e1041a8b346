import { mkdir, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";

/** Each file's text, by its path. */
export type Files = Record<string, string>;

export async function writeFiles(folder: string, files: Files): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

/** Makes `folder` a repository if need be, and commits all of it. The user's git settings and hooks play no part. */
export async function commitAll(folder: string): Promise<void> {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const git = execa({ cwd: folder, env, extendEnv: false });
  await git`git init --quiet --initial-branch main`;
  await git`git add --all`;
  await git`git -c user.name=Sluice -c user.email=sluice@example.com commit --quiet --allow-empty -m Sample`;
}
