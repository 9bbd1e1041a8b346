import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage, ServerResponse } from "node:http";

/** The last request that the scripted model received. Its own checks of a request are in none of these. */
export const latest = {
  arrivedAt: 0,
  /** From the last byte of the reply before it to its own last byte. */
  gapMs: 0,
  bytes: 0,
};

let repliedAt = 0;

subscribe("http.server.request.start", (message) => {
  const { request, response } = message as { request: IncomingMessage; response: ServerResponse };
  request.on("end", () => {
    latest.arrivedAt = performance.now();
    latest.gapMs = latest.arrivedAt - repliedAt;
    latest.bytes = Number(request.headers["content-length"]);
  });
  response.on("prefinish", () => {
    repliedAt = performance.now();
  });
});
