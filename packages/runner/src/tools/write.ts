import { mkdir, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { locate, type Place } from "./place.ts";
import { type Tool, ToolError } from "./tool.ts";

export const write: Tool<"write"> = async ({ workspace }, { path, content }) => {
  const bytes = Buffer.from(content);
  return `Wrote ${path} (${bytes.length} bytes).${await save(locate(workspace, path), bytes)}`;
};

/** Writes a file and takes it into the patch. Gives a warning for the model, or nothing. */
export async function save({ copy, path, file }: Place, content: Buffer): Promise<string> {
  const old = await stat(file).catch(() => undefined);
  if (old && !old.isFile()) throw new ToolError(`${path || "That"} is not a file.`);
  await mkdir(dirname(file), { recursive: true });
  // A new file, so that a read-only one can be changed and a hard link to it is not.
  await rm(file, { force: true });
  await writeFile(file, content, { mode: (old?.mode ?? 0o666) & 0o777 });

  copy.noteWritten(path);
  return (await copy.ignores(path))
    ? " Git ignores this path, but the file will be delivered since you wrote it. If it is scratch, delete it."
    : "";
}
