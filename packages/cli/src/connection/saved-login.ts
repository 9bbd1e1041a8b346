import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SluiceError } from "@sluice/core/error";
import { requireDataFolder, writePrivately } from "../data-folder.ts";

/** An agent's key, and never a person's session: whatever shares the shell can read it. */
export interface SavedLogin {
  url: string;
  key: string;
}

const pathIn = (dataFolder: string): string => join(dataFolder, "login.json");

export function readLogin(dataFolder: string): SavedLogin | null {
  const path = pathIn(dataFolder);
  if (!existsSync(path)) return null;
  const text = readFileSync(path, "utf8");
  try {
    const { url, key } = JSON.parse(text);
    if (URL.canParse(url) && typeof key === "string") return { url, key };
  } catch {
    // Not JSON, which is damage too.
  }
  throw new SluiceError("invalid_input", `${path} is damaged. Delete it, or run \`sluice login URL\` again.`);
}

export function saveLogin(dataFolder: string, login: SavedLogin): void {
  requireDataFolder(dataFolder);
  writePrivately(pathIn(dataFolder), JSON.stringify(login));
}

export function forgetLogin(dataFolder: string): void {
  rmSync(pathIn(dataFolder));
}
