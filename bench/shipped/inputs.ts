// Text is drawn afresh on every run, so that nothing can be tuned to it and no cache has seen it.
import { randomInt, randomUUID } from "node:crypto";

const words =
  `ledger price order cart invoice refund tax total customer retry queue the a of to when must each
  returns rounds stores naïve größe 注文 счёт "quoted" \`code\` **bold** path/to/file.ts`.split(/\s+/);

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export const uniqueName = (): string => `n${randomUUID().slice(0, 8)}`;

export function sentence(): string {
  return `${times(randomInt(6, 14), () => words[randomInt(words.length)]).join(" ")}.`;
}

function linesOf(bytes: number, line: (index: number) => string): string {
  let text = "";
  for (let index = 0; text.length < bytes; index++) text += `${line(index)}\n`;
  return text;
}

export function prose(bytes: number): string {
  return linesOf(bytes, (index) => (index % 12 === 0 ? `\n## ${sentence()}\n` : `- ${sentence()}`));
}

export function sourceCode(bytes: number): string {
  const statement = (): string => `  const ${uniqueName()} = load("${uniqueName()}", ${randomInt(1000)});`;
  return linesOf(bytes, (index) => (index % 8 === 0 ? `// ${sentence()}` : statement()));
}

/** Fifty files to a folder. */
export const sourcePath = (index: number): string => `src/area${Math.floor(index / 50)}/module${index}.ts`;
