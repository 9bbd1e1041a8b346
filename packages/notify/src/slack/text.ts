import type * as types from "@slack/types";
import { codePointName, spellInvisible } from "@sluice/core/invisible";
import { oneLine } from "@sluice/core/text";

export type Block = types.KnownBlock;

export interface Message {
  /** What a notification shows. */
  text: string;
  blocks: Block[];
}

const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Text from a user or a model, which can then neither mention anyone, nor forge a link, nor hide anything. */
export function escaped(text: string): string {
  const spell = (run: string): string => Array.from(run, (char) => `[${codePointName(char)}]`).join("");
  return spellInvisible(text.replaceAll("\r\n", "\n"), spell).replace(
    /[&<>]/g,
    (char) => entities[char] ?? char,
  );
}

/** The longest start of escaped text that fits, and ends inside neither an entity nor a character. */
function startOf(text: string, most: number): string {
  return text.length <= most ? text : text.slice(0, most).replace(/&[a-z]*$|\p{Cs}$/u, "");
}

const cutMark = "… (cut)";

/** One escaped line of at most this length. */
export function line(text: string, most: number): string {
  const whole = escaped(oneLine(text));
  return whole.length <= most ? whole : startOf(whole, most - cutMark.length) + cutMark;
}

export function plain(text: string): types.PlainTextElement {
  return { type: "plain_text", text, emoji: false };
}

/** `verbatim` stops Slack from turning a bare `@here` or address into a mention or a link. */
function marked(text: string): types.MrkdwnElement {
  return { type: "mrkdwn", text, verbatim: true };
}

export function section(text: string): Block {
  return { type: "section", text: marked(text) };
}

export function footer(parts: (string | false | null | undefined)[]): Block {
  return { type: "context", elements: [marked(parts.filter(Boolean).join(" · "))] };
}

/** Slack takes 3,000 characters in a section, and refuses messages from about 13,000 of JSON. */
const pieceLength = 2900;
const messageLength = 12_000;

/** The whole text in code blocks, where no markup applies, broken at line ends where it can be. */
function codeBlocks(text: string): Block[] {
  // A zero-width space keeps a fence in the text from closing the block.
  const whole = escaped(text).replace(/`(?=`)/g, "`\u200b");
  const blocks: Block[] = [];
  for (let at = 0; at < whole.length; ) {
    let piece = startOf(whole.slice(at, at + pieceLength + 1), pieceLength);
    const lineEnd = piece.lastIndexOf("\n") + 1;
    if (at + piece.length < whole.length && lineEnd > pieceLength / 2) piece = piece.slice(0, lineEnd);
    blocks.push(section(`\`\`\`\n${piece}\n\`\`\``));
    at += piece.length;
  }
  return blocks;
}

/** As few messages as hold the whole text. */
export function inParts(title: string, text: string): Message[] {
  const parts: Block[][] = [];
  let room = 0;
  for (const block of codeBlocks(text)) {
    const size = JSON.stringify(block).length;
    if (size > room) {
      parts.push([]);
      room = messageLength;
    }
    parts.at(-1)?.push(block);
    room -= size;
  }
  return parts.map((blocks, index) => {
    const heading = parts.length > 1 ? `${title} (${index + 1} of ${parts.length})` : title;
    return { text: heading, blocks: [section(`*${heading}*`), ...blocks] };
  });
}
