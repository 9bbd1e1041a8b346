import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const [port, argument] = process.argv.slice(2);

/** Answers `POST /NAME` with what the handler of that name returns, and any GET at once. */
export function serve(handlers) {
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    if (request.method === "GET") return response.end();
    const result = await handlers[request.url.slice(1)](await json(request));
    response.end(JSON.stringify(result ?? null));
  });
  server.listen(Number(port), "127.0.0.1");
}
