import { expect, it } from "vitest";
import { mask, Output } from "./output.ts";

const MB = 1024 * 1024;

it("keeps an output of 10 MB whole, and not one byte more", () => {
  const output = new Output();
  const chunk = Buffer.alloc(64 * 1024, "line\n");
  for (let added = 0; added < 160; added++) output.add(chunk);
  expect(output.text().length).toBe(10 * MB);
  output.add(Buffer.from("x"));
  expect(output.text().length).toBeLessThan(10 * MB);
});

it("keeps the start and the end of an output of any length", () => {
  const output = new Output();
  const filler = Buffer.from("filler\n".repeat(9000));
  for (const chunk of [Buffer.from("first\n"), ...Array(400).fill(filler), Buffer.from("last\n")])
    output.add(chunk);
  const text = output.text();
  expect(text.length).toBeGreaterThan(9.8 * MB);
  expect(text.length).toBeLessThan(10 * MB);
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
