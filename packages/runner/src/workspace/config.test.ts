import { expect, it } from "vitest";
import { decode } from "../tools/text.ts";
import { parseConfig } from "./config.ts";

it("refuses a file in a legacy encoding, whose commands it would misread", () => {
  const saved = Buffer.from('{"setup": "make caf\xe9"}', "latin1");
  expect(() => parseConfig("shop", decode(saved))).toThrow("sluice.json in shop is not saved as UTF-8");
});
