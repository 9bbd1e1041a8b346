import { expect, it } from "vitest";
import { isLeftOut, leftOut, parsedBy, runBy } from "./examples.ts";
import { blocksIn, linesOf, pages, read } from "./pages.ts";

const blocks = pages
  .filter((page) => !read(page).includes("<!-- Generated"))
  .flatMap((page) => blocksIn(page).map(({ language, code }) => ({ kind: `${page} ${language}`, code })));

it("every fenced block is run, parsed or left out for a reason, in examples.ts", () => {
  const isHeld = ({ kind, code }) => kind in runBy || kind in parsedBy || linesOf(code).every(isLeftOut);
  expect(blocks.filter((block) => !isHeld(block))).toEqual([]);
});

it.each(blocks.filter(({ kind }) => kind in parsedBy))("$kind is accepted by the code", ({ kind, code }) => {
  expect(() => parsedBy[kind](code)).not.toThrow();
});

it("examples.ts lists only blocks that exist, and tests that read them", () => {
  const lines = blocks.flatMap(({ code }) => linesOf(code));
  expect(blocks.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(Object.keys({ ...runBy, ...parsedBy })),
  );
  expect(Object.keys(leftOut).filter((start) => !lines.some((line) => line.startsWith(start)))).toEqual([]);
  expect(Object.entries(runBy).filter(([kind, test]) => !read(test).includes(kind.split(" ")[0]))).toEqual(
    [],
  );
});
