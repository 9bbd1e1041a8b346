import { limits } from "@sluice/core/limits";
import { expect, it } from "vitest";
import { mask, Output } from "./output.ts";

it("keeps the start and the end of an output of any length", () => {
  const output = new Output();
  const filler = Buffer.from("filler\n".repeat(9000));
  for (const chunk of [Buffer.from("first\n"), ...Array(400).fill(filler), Buffer.from("last\n")])
    output.add(chunk);
  const text = output.text();
  expect(text.length).toBeLessThan(limits.commandOutputBytes);
  expect([...new Set(text.split("\n"))]).toEqual([
    "first",
    "filler",
    "[the middle of the output was dropped]",
    "last",
    "",
  ]);
});

it("masks a secret, its lines and its usual encodings", () => {
  const secrets = { TOKEN: "p@ss/w.rd", KEY: "first line\nsecond line", EMPTY: "" };
  expect(mask(`p@ss/w.rd p%40ss%2Fw.rd ${btoa("p@ss/w.rd")} second line p@ss/word`, secrets)).toBe(
    "[secret TOKEN] [secret TOKEN] [secret TOKEN] [secret KEY] p@ss/word",
  );
});

it("masks a secret of any length, and all of two that overlap", () => {
  const secrets = { LONG: "价\u0001".repeat(16_000), ONE: "abcdef", TWO: "defghi" };
  expect(mask(`<${secrets.LONG}> abcdefghi.`, secrets)).toBe("<[secret LONG]> [secret ONE].");
});
