import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  if (!license && texts.length === 0) throw new Error(`${name} names no licence, so it cannot be bundled.`);
  return [`## ${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n");
}

/** The licence of every installed package that one of these files belongs to. */
export function noticesFor(files: string[]): string {
  const folders = new Set(
    files.flatMap((file) => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = new Set([...folders].map(noticeOf));
  return `${["# Packages bundled in Sluice", ...[...notices].sort()].join("\n\n")}\n`;
}
