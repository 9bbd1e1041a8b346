import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LocalCredentials } from "./owner.ts";

/** How the CLI finds the local service. It stays when the service ends, so the address may be dead. */
export interface ServiceFile extends LocalCredentials {
  url: string;
  pid: number;
}

const pathIn = (dataFolder: string): string => join(dataFolder, "service.json");

export function readServiceFile(dataFolder: string): ServiceFile | undefined {
  const path = pathIn(dataFolder);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

export function writeServiceFile(dataFolder: string, content: ServiceFile): void {
  const path = pathIn(dataFolder);
  writeFileSync(`${path}.new`, JSON.stringify(content), { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}
