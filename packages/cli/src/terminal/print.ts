import { forTerminal, jsonForTerminal } from "./text.ts";

export function printText(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${forTerminal(text, stream)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${jsonForTerminal(value)}\n`);
}
