import { isTooDeep } from "../json.ts";

function parse(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text.trim());
    return isTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

/** The JSON in a result: all of its text, or else its last fenced block of JSON. */
export function structuredIn(text: string): unknown {
  const blocks = text.split(/^[ \t]*```(?:json)?[ \t]*$/im).slice(1, -1);
  return [text, ...blocks.slice(-20).toReversed()].map(parse).find((value) => value !== undefined);
}
