import { createHash } from "node:crypto";
import type { Section } from "@sluice/core/workflow/call";

/**
 * The tag carries a hash of what it encloses, so no text can hold its own closing tag.
 * Escaping would do as well, but would change code that the model must quote exactly.
 */
export function renderSection({ name, text }: Section): string {
  const tag = `data-${createHash("sha256").update(text).digest("hex").slice(0, 16)}`;
  return `<${tag} name=${JSON.stringify(name)}>\n${text}\n</${tag}>`.toWellFormed();
}
