import { expect, it } from "vitest";
import { findingsIn } from "./findings.ts";

const openUnder = (globs, files) =>
  findingsIn(files, [{ decisionId: "a", title: "A", globs }], [])[0]?.open ?? [];

it.each([
  ["./src/pay/card.ts", "src/pay/card.ts"],
  ["src\\pay\\card.ts", "src/pay/card.ts"],
  ["src/other/../pay/card.ts\r", "src/pay/card.ts"],
  ["SRC/Pay/card.ts", "SRC/Pay/card.ts"],
  ["src/pay/.env", "src/pay/.env"],
  ['"src/pay/caf\\303\\251.ts"', "src/pay/café.ts"],
])("finds %j however it is spelt", (given, shown) => {
  for (const glob of ["src/pay/**", "src/pay", "./src/pay/", "src/*/*"]) {
    expect(openUnder([glob], [given, "README.md"]), glob).toEqual([shown]);
  }
});

it("leaves out what a negated glob names, and finds nothing without a glob", () => {
  const files = ["src/a.ts", "src/a.test.ts", "docs/a.md"];
  expect(openUnder(["src/**", "!**/*.test.ts"], files)).toEqual(["src/a.ts"]);
  expect(openUnder([], files)).toEqual([]);
  expect(openUnder(["", "!"], files)).toEqual([]);
});
