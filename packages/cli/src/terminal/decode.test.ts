import { expect, it } from "vitest";
import { decodeText } from "./decode.ts";

it("reads every kind of line end alike", () => {
  expect(decodeText(Buffer.from("a\r\nb\rc\n"), "A file")).toBe("a\nb\nc\n");
});
