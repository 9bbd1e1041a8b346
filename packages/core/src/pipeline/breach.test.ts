import { expect, it } from "vitest";
import { scopeBreach } from "./breach.ts";

it.each([
  "src/auth/login.ts",
  "src/useAuthToken.ts",
  "lib/OAuth2.java",
  "config/secrets.yml",
  "db/migrations/001.sql",
  "prisma/schema.prisma",
  ".github/workflows/ci.yml",
  "Dockerfile.dev",
  "api/package.json",
  "Cargo.lock",
  ".env.local",
  "billing/rates.ts",
])("stops at an unplanned %s, and not at a planned one", (path) => {
  expect(scopeBreach(["src/a.ts", path], ["src/a.ts"], ["./billing/"])?.risky).toEqual([path]);
  expect(scopeBreach(["src/a.ts", path], ["src/a.ts", path], ["billing"])).toBeNull();
});

it.each(["src/author.ts", "src/environment.ts", "billing-notes.md", "test/a.test.ts"])(
  "lets an unplanned %s by",
  (path) => {
    expect(scopeBreach(["src/a.ts", path], ["src/a.ts"], ["billing", ""])).toBeNull();
  },
);

it("stops at a higher file band than was planned", () => {
  expect(scopeBreach(["a", "b", "c"], ["a", "b"], [])).toEqual({
    unplanned: ["c"],
    risky: [],
    higherBand: true,
  });
  expect(scopeBreach(["a", "b", "c", "d", "e"], ["a", "b", "c"], [])).toBeNull();
});
