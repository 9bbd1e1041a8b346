import * as fc from "fast-check";
import { expect, it, vi } from "vitest";
import { bodyOf } from "./body.ts";

const block = fc.record({ type: fc.constant("text"), text: fc.string({ unit: "binary" }) });
const message = fc.record({ role: fc.constantFrom("user", "assistant"), content: fc.array(block) });
const request = { model: "claude-sonnet-5-6", max_tokens: 100 };

it("is the request's JSON", () => {
  const property = fc.property(fc.array(message), (messages) => {
    const body = Buffer.concat(bodyOf({ ...request, messages })).toString();
    expect(JSON.parse(body)).toEqual({ ...request, messages, stream: true });
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it("encodes a block once, however many turns send it", () => {
  const toJSON = vi.fn(() => ({ type: "text", text: "A long file" }));
  const messages = [];
  for (let turn = 0; turn < 20; turn++) {
    messages.push({ role: "user", content: [{ toJSON }] });
    bodyOf({ ...request, messages });
  }
  expect(toJSON).toHaveBeenCalledTimes(20);
});
