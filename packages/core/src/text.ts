/** The start of a text. A character that the cut splits is replaced, as half of one is not valid Unicode. */
export function cutTo(text: string, length: number): string {
  return text.slice(0, length).toWellFormed();
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

const nameLength = 200;

/** Names a few of many, so that a message stays short however many things it is about. */
export function someOf(names: string[], most = 10): string {
  const shown = names
    .slice(0, most)
    .map((name) => (name.length > nameLength ? `${cutTo(name, nameLength)}…` : name));
  return shown.join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
