const nameLength = 200;

/** Names a few of many, so that a message stays short however many things it is about. */
export function someOf(names: string[], most = 10): string {
  const shown = names
    .slice(0, most)
    .map((name) => (name.length > nameLength ? `${name.slice(0, nameLength).toWellFormed()}…` : name));
  return shown.join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
