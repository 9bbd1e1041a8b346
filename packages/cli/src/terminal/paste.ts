import { PassThrough } from "node:stream";
import { StringDecoder } from "node:string_decoder";

// A terminal in bracketed-paste mode puts these around pasted text, so a pasted line break can be told from Enter.
const [pasteStart, pasteEnd] = ["\x1B[200~", "\x1B[201~"];
const [bracketsOn, bracketsOff] = ["\x1B[?2004h", "\x1B[?2004l"];

/** What a one-line prompt shows for each. */
const [lineBreak, tab] = ["␤", "␉"];

/** Gives a function from what the terminal sends to the keys that a one-line prompt should see. */
export function pasteAsKeys(): (sent: string) => string {
  let pasted: string | undefined;
  return function keysFor(sent): string {
    if (pasted === undefined) {
      const start = sent.indexOf(pasteStart);
      if (start < 0) return sent;
      pasted = "";
      return sent.slice(0, start) + keysFor(sent.slice(start + pasteStart.length));
    }
    pasted += sent;
    const end = pasted.indexOf(pasteEnd);
    if (end < 0) return "";
    const [text, rest] = [pasted.slice(0, end), pasted.slice(end + pasteEnd.length)];
    pasted = undefined;
    const keys = text.replace(/\r\n?|\n/g, lineBreak).replaceAll("\t", tab);
    return keys.replace(/\p{Cc}/gu, "") + keysFor(rest);
  };
}

/** Asks a one-line question so that a paste of many lines arrives whole, and none of it answers the next one. */
export async function keepingPastes(ask: (input: PassThrough) => Promise<string>): Promise<string> {
  const { stdin, stdout } = process;
  const input = Object.assign(new PassThrough(), { isTTY: true, setRawMode: stdin.setRawMode.bind(stdin) });
  const [decoder, keysFor] = [new StringDecoder(), pasteAsKeys()];
  const forward = (bytes: Buffer): boolean => input.write(keysFor(decoder.write(bytes)));
  stdin.on("data", forward).resume();
  stdout.write(bracketsOn);
  try {
    return (await ask(input)).replaceAll(lineBreak, "\n").replaceAll(tab, "\t");
  } finally {
    stdout.write(bracketsOff);
    stdin.off("data", forward).pause();
  }
}
