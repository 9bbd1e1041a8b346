import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../..");
export const read = (path) => readFileSync(join(root, path), "utf8");
export const pages = globSync(["*.md", "docs/**/*.md"], { cwd: root });

export function blocksIn(page) {
  const fenced = read(page).matchAll(/^ *(```+|~~~+)(.*)\n([\s\S]*?)^ *\1/gm);
  return [...fenced].map(([, , language, code]) => ({ language, code }));
}

export function codeIn(page, wanted) {
  return blocksIn(page).flatMap(({ language, code }) => (language === wanted ? [code] : []));
}

export const linesOf = (code) => code.trimEnd().split("\n");

/** The line of a page's shell examples that starts so. */
export function commandIn(page, start) {
  const command = codeIn(page, "sh")
    .flatMap(linesOf)
    .find((line) => line.startsWith(start));
  if (!command) throw new Error(`${page} has no command that starts with: ${start}`);
  return command;
}
