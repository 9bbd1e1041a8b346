import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";

export interface Loopback {
  server: Server;
  url: string;
  port: number;
  /** Also ends the requests that are still open. */
  close(): Promise<void>;
}

/** An HTTP server on loopback, on a free port unless one is named. */
export async function serveOnLoopback(listener?: RequestListener, wantedPort = 0): Promise<Loopback> {
  const server = createServer(listener);
  await once(server.listen(wantedPort, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    server,
    url: `http://127.0.0.1:${port}`,
    port,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** Looks again after each request, until `find` gives something. */
export type Until = <Found>(find: () => Found | undefined | false) => Promise<Found>;

/** How a test waits for a stand-in, which calls `look` whenever a request has had its effect. */
export function createLookout(): { until: Until; look(): void } {
  let next = Promise.withResolvers<void>();
  return {
    async until(find) {
      for (;;) {
        const found = find();
        if (found) return found;
        await next.promise;
      }
    },
    look() {
      next.resolve();
      next = Promise.withResolvers();
    },
  };
}
