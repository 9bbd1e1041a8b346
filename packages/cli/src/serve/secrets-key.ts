import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writePrivately } from "../data-folder.ts";

/** Made on first use, and kept apart from the database so that a copy of that alone gives no secret away. */
export function localSecretsKey(dataFolder: string): string {
  const path = join(dataFolder, "secrets.key");
  if (!existsSync(path)) writePrivately(path, randomBytes(32).toString("hex"));
  return readFileSync(path, "utf8").trim();
}
