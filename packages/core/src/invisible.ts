/** Characters that take no space, act on a terminal or reorder their neighbours. A model reads them all the same. */
const invisible = String.raw`(?:(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]|\r(?!\n)){1,10000}`;

/** One joiner or selector after an emoji, or within a script that is spelt with them, is ordinary writing. */
const ordinary = String.raw`(?:[\d#*]\ufe0f|[\p{Extended_Pictographic}\p{Emoji_Modifier}](?:\ufe0f?\u200d|\ufe0f)|[\p{scx=Arabic}\p{scx=Devanagari}\p{scx=Bengali}\p{scx=Malayalam}\p{scx=Sinhala}](?:\u200c|\u200d))$`;

/** Puts what `spell` gives in place of each run of invisible characters, so that nobody approves what they cannot see. */
export function spellInvisible(text: string, spell: (run: string) => string): string {
  // To compile the patterns would slow a quick command, whose text is mostly ASCII and symbols.
  if (!/[^\t\n -~\u2190-\u27ff]/.test(text)) return text;
  return text.replace(new RegExp(invisible, "gu"), (run, at: number) => {
    const isOneUse = run.length === 1 || run === "\ufe0f\u200d";
    return isOneUse && new RegExp(ordinary, "u").test(text.slice(Math.max(0, at - 2), at) + run)
      ? run
      : spell(run);
  });
}

/** As in `U+202E`. */
export function codePointName(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** A byte order mark at the start is how some editors save a file. */
export function withoutByteOrderMark(text: string): string {
  return text.replace(/^\ufeff/, "");
}
