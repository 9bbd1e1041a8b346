import type { Key } from "./store.ts";

/** A key as one string, to look its row up by. */
export const nameOf = (key: Key): string =>
  key instanceof NamedKey ? key.name : `${key.partition}\0${key.sort}`;

/** For a key that is looked up many times, since each new string has to be joined and hashed again. */
export class NamedKey implements Key {
  readonly partition: string;
  readonly sort: string;
  readonly name: string;

  constructor(key: Key) {
    this.partition = key.partition;
    this.sort = key.sort;
    this.name = nameOf(key);
  }
}
