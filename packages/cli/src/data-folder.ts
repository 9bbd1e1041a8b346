import { accessSync, constants, mkdirSync } from "node:fs";
import { SluiceError } from "@sluice/core/error";

/** Makes it if need be, for this user alone. */
export function requireDataFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SluiceError(
      "invalid_input",
      `${folder} is not a folder that you can write to (${code}): name another with --data or SLUICE_DATA.`,
    );
  }
}
