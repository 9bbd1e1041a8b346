import type { Key } from "./store.ts";

/** A key as one string, to look its row up by. */
export const nameOf = ({ partition, sort }: Key): string => `${partition}\0${sort}`;
