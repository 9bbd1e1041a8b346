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
