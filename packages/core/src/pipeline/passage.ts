type Span = [start: number, end: number];

/** What is likeliest to differ between a passage and a model's copy of it: case, wrapping and typography. */
function plain(piece: string): string {
  if (/\p{Quotation_Mark}|`/u.test(piece)) return '"';
  if (/\p{Dash}/u.test(piece)) return "-";
  return piece.trim().toLowerCase().charAt(0) || " ";
}

/** The text in its plain form, and where each of its characters came from. */
function fold(text: string): { folded: string; origins: number[] } {
  let folded = "";
  const origins: number[] = [];
  for (const { 0: piece, index } of text.matchAll(/\s+|\S/g)) {
    folded += plain(piece);
    origins.push(index);
  }
  return { folded, origins };
}

/** Where a text quotes these passages. In order, apart. */
function spansOf(text: string, passages: string[]): Span[] {
  const sought = passages.map((passage) => fold(passage.trim()).folded).filter(Boolean);
  if (sought.length === 0) return [];
  const { folded, origins } = fold(text);
  const found: Span[] = [];
  for (const passage of sought) {
    for (let at = folded.indexOf(passage); at >= 0; at = folded.indexOf(passage, at + passage.length)) {
      found.push([origins[at] ?? 0, origins[at + passage.length] ?? text.length]);
    }
  }
  const merged: Span[] = [];
  for (const [start, end] of found.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** The passages that a text really has, as it spells them. */
export function findPassages(text: string, passages: string[]): string[] {
  return [...new Set(spansOf(text, passages).map(([start, end]) => text.slice(start, end)))];
}

/** The passages that a text does not have. */
export function missingPassages(text: string, passages: string[]): string[] {
  if (passages.length === 0) return [];
  const { folded } = fold(text);
  return passages.filter((passage) => !folded.includes(fold(passage.trim()).folded));
}

export function replacePassages(text: string, passages: string[], replacement: string): string {
  const spans = spansOf(text, passages);
  const kept = spans.map(([start], index) => text.slice(spans[index - 1]?.[1] ?? 0, start));
  return [...kept, text.slice(spans.at(-1)?.[1] ?? 0)].join(replacement);
}
