import { expect, it } from "vitest";
import { decodeText } from "./decode.ts";

it("reads every kind of line end alike", () => {
  expect(decodeText(Buffer.from("a\r\nb\rc\n"), "A file")).toBe("a\nb\nc\n");
});

it.each([
  ["UTF-8 with a mark", Buffer.from("\uFEFFcafé\r\n日")],
  ["UTF-16", Buffer.from("\uFEFFcafé\r\n日", "utf16le")],
])("reads %s and CRLF as it would a clean file", (_, bytes) => {
  expect(decodeText(bytes, "request.md")).toBe("café\n日");
});

it("refuses bytes that it could only guess at", () => {
  expect(() => decodeText(Buffer.from("café", "latin1"), "request.md")).toThrow("save it as UTF-8");
});
