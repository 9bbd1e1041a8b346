import type { RepoCheck } from "@sluice/core/job/check";

/** All that decides whether and where a check runs, apart from its command. */
export function scopeOf({ name, repo, cwd, paths }: RepoCheck): string {
  return `${name}, in ${cwd ? `${repo}/${cwd}` : repo}${paths ? `, if ${paths.join(" or ")} changes` : ""}`;
}
