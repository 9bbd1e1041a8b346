import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { SluiceError } from "@sluice/core/error";

/** Text as people save it: with or without a byte order mark, and with any kind of line end. */
export function decodeText(bytes: Uint8Array, source: string): string {
  try {
    const decoder = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true });
    return decoder.decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new SluiceError("invalid_input", `${source} is not UTF-8 text: save it as UTF-8.`);
  }
}

/** The text of a file that the user named, or of standard input for `-`. */
export async function readText(file: string): Promise<string> {
  if (file === "-") return decodeText(await buffer(process.stdin), "Standard input");
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new SluiceError("invalid_input", `Cannot read ${file} (${code}): give the path of a text file.`);
  });
  return decodeText(bytes, file);
}
