import { useState } from "react";

const drafts = new Map<string, unknown>();

/** State that outlives its component, so that a look at another tab of the page loses nothing that was typed. */
export function useDraft<Value>(key: string, blank: Value): [Value, (value: Value) => void] {
  const [, redraw] = useState({});
  function set(value: Value): void {
    drafts.set(key, value);
    redraw({});
  }
  return [drafts.has(key) ? (drafts.get(key) as Value) : blank, set];
}
