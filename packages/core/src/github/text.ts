import { cutTo } from "../text.ts";

const zeroWidthSpace = "\u200B";

/** The places just inside a mention, an issue's number or address, and an order to skip CI. */
const triggers = /(?<=@)(?=\w)|(?<=#|\bGH-|\/(?:issues|pull)\/)(?=\d)|(?<=\[)(?=(?:skip|no|ci|actions) )/gi;

/** Reads the same and does nothing, even where there is no Markdown, as in the message of a squashed commit. */
export function defuse(text: string): string {
  return text.replaceAll("\0", "").replace(triggers, zeroWidthSpace);
}

/** A block of at most `most` characters that its text cannot break out of. A cut is marked. */
export function fenced(text: string, most: number): string {
  // The fence is longer than any run that is left inside it.
  const safe = defuse(text.trimEnd()).replace(/`{3}(?=`)/g, `$&${zeroWidthSpace}`);
  const shown = cutTo(safe, most);
  const block = `\`\`\`\`text\n${shown}\n\`\`\`\``;
  return safe.length > most ? `${block}\n\nCut short here. Sluice has the whole text.` : block;
}
