import { SluiceError } from "@sluice/core/error";

/** What a reply's long values may take. Even hashes and CJK, at two bytes a token, stay under 8,000 tokens. */
export const roomBytes = 6000;

export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The longest start of a text whose JSON fits, never cut inside a character. */
export function headOf(text: string, room = roomBytes): string {
  return itemsThatFit([...text.slice(0, room)], room, (letter) => bytesOf(letter) - 2).join("");
}

/** The first items that fit, and always at least one. */
export function itemsThatFit<Item>(
  items: Item[],
  room = roomBytes,
  sizeOf: (item: Item) => number = bytesOf,
): Item[] {
  let used = 0;
  const firstOver = items.findIndex((item) => {
    used += sizeOf(item);
    return used > room;
  });
  return firstOver === -1 ? items : items.slice(0, Math.max(firstOver, 1));
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

/** One field, a part at a time. `nextOffset` is undefined at its end. */
export function partOfField(
  fields: Record<string, unknown>,
  field: string,
  offset: number,
  room = roomBytes,
): { text: string; nextOffset?: number } {
  if (!Object.hasOwn(fields, field)) {
    throw new SluiceError("invalid_input", `\`field\` must be one of ${Object.keys(fields).join(", ")}.`);
  }
  const whole = textOf(fields[field]);
  const text = headOf(whole.slice(offset), room);
  const end = offset + text.length;
  return { text, nextOffset: end < whole.length ? end : undefined };
}
