import { cp } from "node:fs/promises";
import { join } from "node:path";
import { builtConsole } from "@sluice/web/build/built";

/**
 * The API's function serves the console, as the local service does. So the two share an origin, a content policy
 * and an upgrade, and a stage needs no distribution or public bucket.
 */
export async function addConsole(functionsFolder: string): Promise<void> {
  await cp(await builtConsole(), join(functionsFolder, "api", "console"), { recursive: true });
}
