/** `found` was read with a limit one above `limit`. The extra item shows whether another page follows. */
export function pageOf<Item>(
  found: Item[],
  limit: number,
  cursorOf: (last: Item) => string,
): { page: Item[]; nextCursor: string | null } {
  const last = found.length > limit ? found[limit - 1] : undefined;
  return { page: found.slice(0, limit), nextCursor: last === undefined ? null : cursorOf(last) };
}
