import { expect, it } from "vitest";
import { fuzz } from "./fuzz.ts";

it("no input to a route or a tool causes a fault in DynamoDB, S3 or Lambda", {
  timeout: 600_000,
}, async () => {
  expect((await fuzz(1, 3)).faults.join("\n\n")).toBe("");
});
