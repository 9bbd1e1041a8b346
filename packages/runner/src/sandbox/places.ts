import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

/** In the installed command, the host's program holds the library, and has a folder of its own. */
const bundled = import.meta.url.endsWith(".js");

export const hostProgram = fileURLToPath(
  new URL(bundled ? "../sandbox/host-main.js" : "./host-main.ts", import.meta.url),
);

/** The folder that holds the sandbox library's helper programs. */
export function sandboxLibrary(): string {
  if (bundled) return dirname(hostProgram);
  return dirname(dirname(fileURLToPath(import.meta.resolve("@anthropic-ai/sandbox-runtime"))));
}
