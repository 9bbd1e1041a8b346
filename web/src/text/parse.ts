import { withoutByteOrderMark } from "@sluice/core/invisible";
import markdownIt, { type Token } from "markdown-it";
import { reveal } from "./reveal.ts";

// HTML, entities, images and link definitions are left as the text they were typed as: rendered, each hides something.
const parser = markdownIt({ html: false }).disable(["entity", "image", "reference", "inline"]);
parser.normalizeLink = (url) => url;
parser.normalizeLinkText = (url) => url;

/** The parser drops whatever is nested past its own limit, which is well above this. */
const deepest = 20;

export interface Tree {
  token: Token;
  children: Tree[];
}

/** A top-level block, or its source where rendering it would leave something out. */
export type Block = Tree | string;

function nest(tokens: Token[]): Tree[] {
  const top: Tree[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const children: Tree[] = [];
    open.at(-1)?.push({ token, children });
    if (token.nesting > 0) open.push(children);
  }
  return top;
}

function cellsIn(line: string): number {
  return line
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/).length;
}

function linesOf({ token }: Tree, lines: string[]): string[] {
  return lines.slice(...(token.map ?? [0, 0]));
}

function losesText(tree: Tree, lines: string[]): boolean {
  const { token, children } = tree;
  if (token.type !== "table_open")
    return token.level > deepest || children.some((child) => losesText(child, lines));
  // A row's cells beyond the header's are dropped.
  const columns = children[0]?.children[0]?.children.length ?? 0;
  return linesOf(tree, lines).some((line) => cellsIn(line) > columns);
}

const itemsPerPiece = 10;

/** A document that is one long list can then be drawn bit by bit, like any other. */
function inPieces({ token, children }: Tree): Tree[] {
  if (!token.type.endsWith("list_open") || children.length < 10 * itemsPerPiece) return [{ token, children }];
  return Array.from({ length: Math.ceil(children.length / itemsPerPiece) }, (_, index) => ({
    token,
    children: children.slice(index * itemsPerPiece, (index + 1) * itemsPerPiece),
  }));
}

/** Leaves the text within blocks for `parseInline`, so that a long document's first screen is quick. */
export function parseBlocks(markdown: string): Block[] {
  const source = reveal(withoutByteOrderMark(markdown)).replaceAll("\r\n", "\n");
  const lines = source.split("\n");
  return nest(parser.parse(source, {})).flatMap((tree): Block[] =>
    losesText(tree, lines) ? [linesOf(tree, lines).join("\n")] : inPieces(tree),
  );
}

export function parseInline(text: string): Tree[] | null {
  const tokens: Token[] = [];
  parser.inline.parse(text, parser, {}, tokens);
  return tokens.some(({ level }) => level > deepest) ? null : nest(tokens);
}
