import { expect, it } from "vitest";
import { replaceBytes } from "./edit.ts";

const edited = (file, oldText, newText, all = false) =>
  replaceBytes(Buffer.from(file), oldText, newText, all).content;

it.each([
  ["a\r\nb\r\n", "a", "a\nx", "a\r\nx\r\nb\r\n"],
  ["a\r\nb\nc\r\n", "\nb\nc", "\nB\nC", "a\r\nB\nC\r\n"],
  ["a\r\nb", "b", "b\r\nc", "a\r\nb\r\nc"],
  ["\ufeffé = 1", "é = 1", "$& $1", "\ufeff$& $1"],
  ["a\r\nb\r\n", "a\n", "", "b\r\n"],
])("in %j replaces %j with %j", (file, oldText, newText, result) => {
  expect(edited(file, oldText, newText).toString()).toBe(result);
});

it("never matches across two UTF-16 characters", () => {
  const bigEndian = (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16();
  expect(edited(bigEndian("\u0100\u6100a"), "a", "b")).toEqual(bigEndian("\u0100\u6100b"));
});

it("refuses text that is absent, ambiguous, or cannot be written in the file's encoding", () => {
  expect(() => edited("a", "b", "c")).toThrow("not in the file");
  expect(() => edited("a a", "a", "b")).toThrow("2 times");
  expect(edited("a a", "a", "b", true).toString()).toBe("b b");
  expect(() => edited([0x61, 0xe9], "a", "ü")).toThrow("not UTF-8");
});
