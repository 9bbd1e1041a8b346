import { expect, it } from "vitest";
import { startWorld } from "../support/world.ts";

it("ends a page of long items early, and the next page goes on from there", async () => {
  const { admin } = await startWorld();
  for (const title of ["a", "b", "c", "d", "e"]) {
    await admin.createDecision({ title, text: title.repeat(900_000), globs: ["src"] });
  }

  const pages = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await admin.listDecisions({ cursor });
    pages.push(page.items.map(({ title }) => title));
    cursor = page.nextCursor;
  }
  expect(pages.map(({ length }) => length)).toEqual([2, 2, 1]);
  expect(pages.flat().sort()).toEqual(["a", "b", "c", "d", "e"]);
});
