import { shortened } from "@sluice/core/text";
import picomatch from "picomatch";
import { batches } from "../batches.ts";
import { GitError } from "../git/git.ts";
import type { Copy } from "../workspace/copy.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { start } from "./text.ts";
import { outputLength, type Tool, ToolError } from "./tool.ts";

const maxPaths = 500;
const maxMatches = 200;
const matchLength = 300;
/** As many as one command line takes. */
const pathsPerSearch = 1000;
const searchBytes = 8 * 2 ** 20;

/** A pattern with no slash matches a name in any folder, and one that names a folder matches all that is in it. */
function matcher(pattern: string): (path: string) => boolean {
  const plain = pattern.replace(/^\.(\/|$)/, "").replace(/\/$/, "") || "**";
  try {
    const anywhere = plain.includes("/") ? plain : plain.replace(/^!?/, "$&**/");
    const matches = picomatch(anywhere, { dot: true });
    // Compared as text too, for names such as [id] and (group) that look like patterns.
    return (path) => path === plain || path.startsWith(`${plain}/`) || matches(path);
  } catch (error) {
    throw new ToolError(`That is not a valid glob: ${(error as Error).message}`);
  }
}

async function pathsIn(workspace: Workspace, copy: Copy, pattern: string): Promise<string[]> {
  const matches = matcher(pattern);
  return [...(await copy.files()).keys()].filter((path) => matches(workspace.prefixOf(copy) + path)).sort();
}

export const glob: Tool<"glob"> = async ({ workspace }, { pattern }) => {
  const found = await Promise.all(
    workspace.copies.map(async (copy) =>
      (await pathsIn(workspace, copy, pattern)).map((path) => workspace.prefixOf(copy) + path),
    ),
  );
  const paths = found.flat();
  if (paths.length === 0) return "No file matches. Files that git ignores are not listed.";
  const more =
    paths.length > maxPaths
      ? `\n[${maxPaths} of ${paths.length} files. Narrow the pattern for the rest.]`
      : "";
  return start(paths.slice(0, maxPaths).join("\n"), outputLength) + more;
};

export const grep: Tool<"grep"> = async ({ workspace }, { pattern, glob: only, ignoreCase }) => {
  const lines: string[] = [];
  for (const copy of workspace.copies) {
    for (const paths of only ? batches(await pathsIn(workspace, copy, only), pathsPerSearch) : [[]]) {
      if (lines.length > maxMatches) break;
      for (const line of await search(copy, pattern, paths, ignoreCase))
        lines.push(workspace.prefixOf(copy) + line);
    }
  }
  if (lines.length === 0)
    return "No line matches. Binary files, and files that git ignores, are not searched.";
  const more =
    lines.length > maxMatches
      ? `\n[The first ${maxMatches} matches. Narrow the pattern or give a glob for the rest.]`
      : "";
  return (
    start(lines.slice(0, maxMatches).join("\n"), outputLength, "Narrow the pattern or give a glob.") + more
  );
};

/** Searches the index and not the disk, where a link could lead out of the workspace. */
async function search(copy: Copy, pattern: string, paths: string[], ignoreCase = false): Promise<string[]> {
  const flags = [
    "--cached",
    "-I",
    "-n",
    "-P",
    "-z",
    `--max-count=${maxMatches + 1}`,
    ...(ignoreCase ? ["-i"] : []),
  ];
  try {
    const output = await copy.git.line(
      ["grep", ...flags, "-e", pattern, "--", ...paths.map((path) => `:(literal)${path}`)],
      {
        accept: [1],
        firstBytes: searchBytes,
        timeoutMs: 60_000,
      },
    );
    return (output ? output.split("\n", maxMatches + 1) : []).map((line) => {
      const [path, number, text = ""] = line.split("\0");
      return `${path}:${number}:${shortened(text.trimEnd(), matchLength)}`;
    });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new ToolError(
      `The search failed. The pattern is a Perl-style regular expression. ${start(error.message, 500)}`,
    );
  }
}
