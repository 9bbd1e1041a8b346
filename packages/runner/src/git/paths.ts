/** Turns a raw string (see `Git.fields`) into text. */
export function textOf(raw: string): string {
  return Buffer.from(raw, "latin1").toString();
}

export function rawOf(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** Where a raw path lies on disk. */
export function onDisk(root: string, raw: string): Buffer {
  return Buffer.from(`${rawOf(root)}/${raw}`, "latin1");
}

/** Raw paths as git's `-z --stdin` takes them. */
export function pathList(raws: string[]): Buffer {
  return Buffer.from(raws.map((raw) => `${raw}\0`).join(""), "latin1");
}

/** `a/b/c` gives `a` and `a/b`. */
export function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
