import { styleText } from "node:util";

// Text is built with marks in place of escape sequences, and `forTerminal` swaps them in once every other control
// character has been made visible. Text from outside cannot hold a mark, since each process picks its own.

const styles = ["bold", "dim", "red", "green", "yellow", "cyan"] as const;
export type Style = (typeof styles)[number];

const mark = `\uFDD0${Math.random().toString(36).slice(2)}:`;
const anyMark = new RegExp(`${mark}(\\d)([01])`, "g");

/** Controls, and the characters that reorder text or hide it from a reader. */
const unprintable = /(?![\n\t])[\p{Cc}\u2028-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]/gu;

export function style(name: Style, text: string): string {
  const prefix = mark + styles.indexOf(name);
  return `${prefix}0${text}${prefix}1`;
}

/** Safe to write to `stream`, and coloured if that is a terminal. */
export function forTerminal(text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const startAndEnd = styles.map((name) => styleText(name, " ", { stream }).split(" "));
  return text
    .replaceAll("\r\n", "\n")
    .replace(unprintable, spelledOut)
    .replace(anyMark, (_, name: number, side: number) => startAndEnd[name]?.[side] ?? "");
}

/** The same value to a parser, with nothing in it that a terminal acts on. */
export function jsonForTerminal(value: unknown): string {
  return JSON.stringify(value).replace(unprintable, spelledOut);
}

function spelledOut(character: string): string {
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  return units.map((unit) => `\\u${unit}`).join("");
}

/** For text from outside that is shown within a line, so that it cannot pass for a line of ours. */
export function oneLine(text: string): string {
  return text.replace(/[\r\n\t]+/g, " ");
}

export function unstyled(text: string): string {
  return text.replace(anyMark, "");
}
