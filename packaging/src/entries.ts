/**
 * Commands whose start is worth a bundle of their own. In the main one, what commands share is cut into a hundred
 * chunks, and each takes time to find and load.
 */
export const ownEntries = {
  /** Scripts and hooks run these again and again, and one small file holds them whole. */
  quick: { commands: ["check", "list"], splitting: false },
  serve: { commands: ["serve"], splitting: true },
};

export function entryFor(command = ""): string {
  return Object.entries(ownEntries).find(([, { commands }]) => commands.includes(command))?.[0] ?? "main";
}
