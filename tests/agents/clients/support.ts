import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const installed = (...path) => join(import.meta.dirname, "node_modules", ...path);

export const withoutTraffic = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" };

/** Serves on loopback until the test ends, and gives the address. */
export async function serve(handle) {
  const server = createServer(async (request, response) => handle(request, await buffer(request), response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
