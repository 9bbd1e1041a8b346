/** A path as git names it, or null when it is empty, absolute or climbs out of the repository. */
function repoPath(written: string): string | null {
  const path = written.trim().replaceAll("\\", "/");
  if (/^(\/|~\/|[a-z]:\/)/i.test(path)) return null;
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "" || part === ".") continue;
    if (part !== "..") parts.push(part);
    else if (parts.pop() === undefined) return null;
  }
  return parts.join("/") || null;
}

/** Drops the entries whose path is unusable, and keeps the first of each repeat. */
export function withRepoPaths<T extends { path: string }>(entries: T[]): T[] {
  const byPath = new Map<string, T>();
  for (const entry of entries) {
    const path = repoPath(entry.path);
    if (path !== null && !byPath.has(path)) byPath.set(path, { ...entry, path });
  }
  return [...byPath.values()];
}

export function repoPaths(paths: string[]): string[] {
  return withRepoPaths(paths.map((path) => ({ path }))).map(({ path }) => path);
}

export function isWithin(path: string, fileOrFolder: string): boolean {
  return path === fileOrFolder || path.startsWith(`${fileOrFolder}/`);
}

/** The path that tools and plans use: with two repositories, it starts with the repository's name. */
export function workspacePath(file: { repo: string; path: string }, repoCount: number): string {
  return repoCount > 1 ? `${file.repo}/${file.path}` : file.path;
}

/** The reverse of `workspacePath`. Decision records outlive a run, so their globs never name its repositories. */
export function repoRelative(path: string, repos: { name: string }[]): string {
  const repo = repos.length > 1 ? repos.find(({ name }) => path.startsWith(`${name}/`)) : undefined;
  return repo ? path.slice(repo.name.length + 1) : path;
}
