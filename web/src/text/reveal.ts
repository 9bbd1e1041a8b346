import { codePointName, spellInvisible, withoutByteOrderMark } from "@sluice/core/invisible";

/** Splitting by this leaves the markers at the odd places. */
export const marker = /(⟦(?:U\+|hidden: )[^⟦⟧]*⟧)/;

/** Tag characters mirror ASCII, so a run of them can spell a whole sentence. */
const tag = /[\u{e0020}-\u{e007e}]/gu;
const tagOffset = 0xe0000;

function describe(run: string): string {
  const letters = run.match(tag)?.map((one) => String.fromCharCode((one.codePointAt(0) ?? 0) - tagOffset));
  const names = Array.from(run.replace(tag, ""), codePointName).join(" ");
  return (letters ? `⟦hidden: ${letters.join("")}⟧` : "") + (names && `⟦${names}⟧`);
}

/** The text with a visible marker in place of each run of invisible characters. */
export function reveal(text: string): string {
  return spellInvisible(text, describe);
}

/** What a text holds that most Markdown viewers would not show. */
export function hiddenIn(text: string): string[] {
  const kinds = {
    "invisible characters": reveal(withoutByteOrderMark(text)) !== withoutByteOrderMark(text),
    "HTML comments": text.includes("<!--"),
    "link definitions": /^[ >]{0,8}\[[^\]\n]{1,999}\]:/m.test(text),
    "link titles": /\]\([^\s)]{0,999}\s+["'(]/.test(text),
  };
  return Object.entries(kinds).flatMap(([kind, isThere]) => (isThere ? [kind] : []));
}
