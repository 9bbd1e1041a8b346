import { downloadBlob } from "@sluice/client/blobs";
import type { Client } from "@sluice/client/client";
import type { ChangeView } from "@sluice/core/change/view";
import { SluiceError } from "@sluice/core/error";
import type { RepoState } from "@sluice/core/job/workspace";
import { type Style, style } from "../terminal/text.ts";

export interface Patch {
  repo: string;
  /** The tree that it gives. */
  tree: string;
  bytes: Buffer;
}

/** The run's repositories, with the patch so far or the one that was set aside. Throws if there is no patch. */
export function workOf({ displayId, run }: ChangeView, setAside = false): RepoState[] {
  if (!run) {
    throw new SluiceError("not_found", `An outside agent drives ${displayId}, so its code is not kept here.`);
  }
  const work = setAside ? run.setAside : run.work;
  if (work?.some(({ checkpoint }) => checkpoint)) return work;
  const missing = setAside ? "no patch that was set aside" : "no patch yet";
  throw new SluiceError(
    "not_found",
    `${displayId} has ${missing}. \`sluice show ${displayId}\` says where it stands.`,
  );
}

export async function patchesOf(client: Client, work: RepoState[]): Promise<Patch[]> {
  const patches: Patch[] = [];
  for (const { base, checkpoint } of work) {
    if (!checkpoint) continue;
    const response = await downloadBlob(client, checkpoint.patch.sha256);
    patches.push({
      repo: base.name,
      tree: checkpoint.tree,
      bytes: Buffer.from(await response.arrayBuffer()),
    });
  }
  return patches;
}

const colours: [RegExp, Style][] = [
  [/^diff --git /, "bold"],
  [/^@@/, "cyan"],
  [/^\+/, "green"],
  [/^-/, "red"],
  [/^[^ ]/, "dim"],
];

/** For reading, so the data of binary files is left out. */
export function colouredPatches(patches: Patch[]): string {
  const paint = (line: string): string => {
    const colour = colours.find(([pattern]) => pattern.test(line))?.[1];
    return colour ? style(colour, line) : line;
  };
  const fileView = (file: string): string[] =>
    file
      .replace(/\nGIT binary patch\n.*/s, "\nBinary file\n")
      .replace(/\nindex \w+\.\.\w+.*/, "")
      .split(/\r?\n/)
      .slice(0, -1)
      .map(paint);
  return patches
    .flatMap(({ repo, bytes }) => [
      ...(patches.length > 1 ? [style("yellow", `# ${repo}`)] : []),
      ...bytes
        .toString()
        .split(/(?<=\n)(?=diff --git )/)
        .flatMap(fileView),
    ])
    .join("\n");
}
