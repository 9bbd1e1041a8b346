import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { nodeTransport } from "./node-transport.ts";

it.each(["POST", "PUT", "PATCH", "DELETE"])("delivers the body of a %s", async (method) => {
  const echo = createServer((request, response) => request.pipe(response)).listen(0, "127.0.0.1");
  onTestFinished(() => echo.close().closeAllConnections());
  await once(echo, "listening");

  const body = '{"name":"größe"}';
  const reply = await nodeTransport(`http://127.0.0.1:${echo.address().port}/`, { method, body });
  expect(await reply.text()).toBe(body);
});
