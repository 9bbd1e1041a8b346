import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "../git/git.ts";
import { textOf } from "../git/paths.ts";
import { changesBetween, modes, type Version } from "../git/trees.ts";
import { type Checkout, findCheckout } from "./checkout.ts";

/** What a commit has at a raw path where the base has the same thing as it is checked out. */
export interface StoredForm extends Version {
  path: string;
  /** A submodule whose uncommitted work is in the base, and so in none of its commits. */
  altered?: boolean;
}

/** `taken` are the paths of uncommitted work, which differ from the commit in more than form. */
export async function storedForms(
  { root, git, commit }: Checkout,
  mirror: Git,
  tree: string,
  taken: string[],
): Promise<StoredForm[]> {
  const edited = new Set(taken);
  const changes = await changesBetween(mirror, await git.line(["rev-parse", `${commit}^{tree}`]), tree);
  const forms: StoredForm[] = [];
  for (const { path, before, after } of changes) {
    const name = textOf(path);
    if (before?.mode === modes.submodule) {
      const folder = join(root, name);
      const id = existsSync(join(folder, ".git")) ? (await findCheckout(folder)).commit : before.id;
      forms.push({ path, mode: before.mode, id, altered: taken.some((file) => file.startsWith(`${name}/`)) });
    } else if (before && after && !edited.has(name)) {
      forms.push({ path, ...before });
    }
  }
  return forms;
}
