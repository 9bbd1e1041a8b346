import type { Git } from "../git/git.ts";
import { textOf } from "../git/paths.ts";
import { changesBetween } from "../git/trees.ts";
import { once } from "../memo.ts";

/** Each file's path, with its object id, in no fixed order. */
export type Files = Map<string, string>;

export type Listings = (tree: string) => Promise<Files>;

/** The wanted files of each tree. Only the first is listed in full: the rest follow from what has changed since. */
export function listings(git: Git, listInFull: Listings, isWanted: (path: string) => boolean): Listings {
  const known = new Map<string, Promise<Files>>();
  return (tree) => {
    const all = [...known];
    const [oldest, latest] = [all[0], all.at(-1)];
    return once(known, tree, async () => {
      // Listings are large, and only those of the latest trees are asked for again.
      if (oldest && all.length > 2) known.delete(oldest[0]);
      if (!latest) return new Map((await listInFull(tree)).entries().filter(([path]) => isWanted(path)));
      const files = new Map(await latest[1]);
      for (const { path, after } of await changesBetween(git, latest[0], tree)) {
        if (after && isWanted(textOf(path))) files.set(textOf(path), after.id);
        else files.delete(textOf(path));
      }
      return files;
    });
  };
}
