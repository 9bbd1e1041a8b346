/** Characters that take no space or reorder their neighbours. A model reads them all the same. */
const invisible =
  /(?:(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]|\r(?!\n))+/gu;

/** One joiner or selector after an emoji, or within a script that is spelt with them, is ordinary writing. */
const ordinary =
  /(?:[\d#*]\ufe0f|[\p{Extended_Pictographic}\p{Emoji_Modifier}](?:\ufe0f?\u200d|\ufe0f)|[\p{scx=Arabic}\p{scx=Devanagari}\p{scx=Bengali}\p{scx=Malayalam}\p{scx=Sinhala}](?:\u200c|\u200d))$/u;

/** Splitting by this leaves the markers at the odd places. */
export const marker = /(⟦(?:U\+|hidden: )[^⟦⟧]*⟧)/;

const tagOffset = 0xe0000;

function describe(run: string): string {
  const codes = Array.from(run, (character) => character.codePointAt(0) ?? 0);
  // Tag characters mirror ASCII, so a run of them can spell a whole sentence.
  const spelt = codes.map((code) => code - tagOffset).filter((code) => code >= 0x20 && code < 0x7f);
  const others = codes.filter((code) => code < tagOffset + 0x20 || code >= tagOffset + 0x7f);
  const named = others.map((code) => `U+${code.toString(16).toUpperCase().padStart(4, "0")}`);
  const sentence = spelt.map((code) => String.fromCharCode(code)).join("");
  return (sentence && `⟦hidden: ${sentence}⟧`) + (named.length > 0 ? `⟦${named.join(" ")}⟧` : "");
}

/** The text with a visible marker in place of each run of invisible characters. */
export function reveal(text: string): string {
  if (!/[^\t\n -~]/.test(text)) return text;
  return text.replace(invisible, (run, at: number) => {
    const isOneUse = run.length === 1 || run === "\ufe0f\u200d";
    return isOneUse && ordinary.test(text.slice(Math.max(0, at - 2), at) + run) ? run : describe(run);
  });
}

/** A byte order mark at the start is how some editors save a file. */
export const withoutMark = (text: string): string => text.replace(/^\ufeff/, "");

/** What a text holds that most Markdown viewers would not show. */
export function hiddenIn(text: string): string[] {
  const kinds = {
    "invisible characters": reveal(withoutMark(text)) !== withoutMark(text),
    "HTML comments": text.includes("<!--"),
    "link definitions": /^[ >]{0,8}\[[^\]\n]{1,999}\]:/m.test(text),
    "link titles": /\]\([^\s)]{0,999}\s+["'(]/.test(text),
  };
  return Object.entries(kinds).flatMap(([kind, isThere]) => (isThere ? [kind] : []));
}
