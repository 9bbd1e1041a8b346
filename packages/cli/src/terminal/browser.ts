import open from "open";

export const noBrowserOption = ["--no-browser", "only print the address"] as const;

/** The address is printed too, so a machine with no browser loses nothing. */
export async function openInBrowser(url: string): Promise<void> {
  await open(url).catch(() => undefined);
}
