import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SluiceError } from "@sluice/core/error";
import { z } from "zod";

/** An agent's key, and never a person's session: whatever shares the shell can read it. */
const SavedLogin = z.object({ url: z.url(), key: z.string() });
export type SavedLogin = z.infer<typeof SavedLogin>;

const pathIn = (dataFolder: string): string => join(dataFolder, "login.json");

export function readLogin(dataFolder: string): SavedLogin | null {
  const path = pathIn(dataFolder);
  if (!existsSync(path)) return null;
  const text = readFileSync(path, "utf8");
  try {
    return SavedLogin.parse(JSON.parse(text));
  } catch {
    throw new SluiceError(
      "invalid_input",
      `${path} is damaged. Delete it, or run \`sluice login URL\` again.`,
    );
  }
}

export function saveLogin(dataFolder: string, login: SavedLogin): void {
  const path = pathIn(dataFolder);
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.new`, JSON.stringify(login), { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}

export function forgetLogin(dataFolder: string): void {
  rmSync(pathIn(dataFolder));
}
