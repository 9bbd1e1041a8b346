import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { serveOnLoopback } from "@sluice/testkit/loopback";
import { onTestFinished } from "vitest";

export const installed = (...path) => join(import.meta.dirname, "node_modules", ...path);

export const withoutTraffic = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" };

/** Serves on loopback until the test ends, and gives the address. */
export async function serve(handle) {
  const { url, close } = await serveOnLoopback(async (request, response) =>
    handle(request, await buffer(request), response),
  );
  onTestFinished(close);
  return url;
}
