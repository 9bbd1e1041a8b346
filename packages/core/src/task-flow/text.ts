import type { Keep, Load, Stored } from "../stored/stored.ts";
import { cutTo } from "../text.ts";

/** A text of any length, whose beginning can be shown without loading it. */
export interface Text {
  head: string;
  /** Null when the head is all of it. */
  whole: Stored<string> | null;
}

const headLength = 1000;

export function keepText(text: string, keep: Keep): Text {
  if (text.length <= headLength) return { head: text, whole: null };
  return { head: cutTo(text, headLength), whole: keep(text) };
}

export async function loadText(text: Text, load: Load): Promise<string> {
  return text.whole ? load(text.whole) : text.head;
}
