import type { ModelRequest } from "../model.ts";

/** Every turn sends the whole conversation again. Its blocks never change, so each is encoded once. */
const encoded = new WeakMap<object, Buffer>();

function encodedOnce(block: object): Buffer {
  const bytes = encoded.get(block) ?? Buffer.from(JSON.stringify(block));
  encoded.set(block, bytes);
  return bytes;
}

/** The JSON of a streamed request, in pieces. */
export function bodyOf({ messages, ...rest }: ModelRequest): Buffer[] {
  const pieces: Buffer[] = [];
  const write = (text: string): unknown => pieces.push(Buffer.from(text));

  write(`${JSON.stringify({ ...rest, stream: true }).slice(0, -1)},"messages":[`);
  for (const [at, { role, content }] of messages.entries()) {
    write(`${at > 0 ? "," : ""}{"role":"${role}","content":[`);
    const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
    for (const [place, block] of blocks.entries()) {
      if (place > 0) write(",");
      pieces.push(encodedOnce(block));
    }
    write("]}");
  }
  write("]}");
  return pieces;
}
