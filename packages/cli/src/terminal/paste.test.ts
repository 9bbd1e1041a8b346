import { expect, it } from "vitest";
import { pasteAsKeys } from "./paste.ts";

it("lets only a typed Enter end the line, wherever a long paste is cut", () => {
  const rest = "one\r\n\r\ttwo\x03\n\x1B[201~!\r";
  for (let cut = 0; cut <= rest.length; cut++) {
    const keysFor = pasteAsKeys();
    const keys = keysFor(`See: \x1B[200~${rest.slice(0, cut)}`) + keysFor(rest.slice(cut));
    expect(keys).toBe("See: one␤␤␉two␤!\r");
  }
});
