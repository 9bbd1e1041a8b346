import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Null outside a repository, and empty on a detached HEAD. */
export function branchAt(folder: string): Promise<string | null> {
  return promisify(execFile)("git", ["branch", "--show-current"], { cwd: folder }).then(
    ({ stdout }) => stdout.trim(),
    () => null,
  );
}
