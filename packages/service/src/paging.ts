/** Well under the 6 MB that a Lambda can answer with. */
const pageBytes = 2_000_000;

/** As many of the items as one reply should hold, and always the first. */
export function fitting<Item>(items: Item[], bytesOf: (item: Item) => number): Item[] {
  let bytes = 0;
  return items.filter((item, index) => {
    bytes += bytesOf(item);
    return index === 0 || bytes <= pageBytes;
  });
}

/** `found` was read with a limit one above `limit`. The extra item shows whether another page follows. */
export function pageOf<Item>(
  found: Item[],
  limit: number,
  cursorOf: (last: Item) => string,
  bytesOf: (item: Item) => number = () => 0,
): { page: Item[]; nextCursor: string | null } {
  const page = fitting(found.slice(0, limit), bytesOf);
  const last = page.length < found.length ? page.at(-1) : undefined;
  return { page, nextCursor: last === undefined ? null : cursorOf(last) };
}
