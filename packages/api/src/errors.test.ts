import { SluiceError } from "@sluice/core/error";
import { expect, it } from "vitest";
import { errorResponse } from "./errors.ts";

it("sends Retry-After with any refusal that names a wait", () => {
  const waitOf = (details) =>
    errorResponse(new SluiceError("rate_limited", "Later.", details), console).headers.get("retry-after");
  expect([waitOf({ retryAfterSeconds: 7 }), waitOf({})]).toEqual(["7", null]);
});
