import { expect, it } from "vitest";
import { describeError } from "./telemetry.ts";

it("describes an error by its kind and place, without what it quotes", () => {
  const cause = Object.assign(new SyntaxError("private\n    at private (words.js:1:1)"), { code: "E_PARSE" });
  const described = describeError(new Error("private words", { cause }));
  expect(described).toMatchObject({ name: "Error", cause: { name: "SyntaxError", code: "E_PARSE" } });
  expect(described.at[0]).toContain("telemetry.test.ts");
  expect(JSON.stringify([described, describeError("private")])).not.toContain("private");
});

it("keeps AWS's own message, which names the missing permission", () => {
  const denied = Object.assign(new Error("not authorized to perform: dynamodb:Query"), { $metadata: {} });
  expect(describeError(denied).message).toBe(denied.message);
});
