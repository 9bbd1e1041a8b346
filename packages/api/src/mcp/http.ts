import {
  classifyInboundRequest,
  createMcpHandler,
  SUPPORTED_PROTOCOL_VERSIONS,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { Actor } from "@sluice/core/access/actor";
import { perform } from "@sluice/service/operation/perform";
import type { Service } from "@sluice/service/service";
import type { Context } from "hono";
import { z } from "zod";
import { parseJson, readText } from "../body.ts";
import type { Site } from "../site.ts";
import type { Link } from "./tool.ts";
import { createToolbox } from "./toolbox.ts";
import { tools } from "./tools.ts";

export type McpEndpoint = (context: Context, actor: Actor) => Promise<Response>;

const ToolCall = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.int()]),
  method: z.literal("tools/call"),
  params: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});

/** Stateless Streamable HTTP. Every answer is plain JSON, which a Lambda can return whole. */
export function createMcpEndpoint(service: Service, site: Site): McpEndpoint {
  const toolbox = createToolbox(tools, service.log);

  function linkFor({ req }: Context, actor: Actor): Link {
    const idempotencyKey = req.header("idempotency-key");
    return {
      origin: site.origins[0],
      call: (name, input) =>
        perform(service, name, input, { actor, idempotencyKey, signal: () => req.raw.signal }),
    };
  }

  return async (context, actor) => {
    const { req } = context;
    const parsedBody = await readText(context)
      .then(parseJson)
      .catch((error: Error) => error);
    if (parsedBody instanceof Error) {
      return context.json(
        { jsonrpc: "2.0", id: null, error: { code: -32700, message: parsedBody.message } },
        400,
      );
    }

    const link = linkFor(context, actor);
    const version = req.header("mcp-protocol-version");
    const route = classifyInboundRequest({
      httpMethod: "POST",
      protocolVersionHeader: version,
      body: parsedBody,
    });
    if (route.kind !== "legacy") {
      return createMcpHandler(() => toolbox.serverFor(() => link)).fetch(req.raw, { parsedBody });
    }

    // Nearly every request is this one. A protocol server and a transport would cost more than the call.
    const { data: call } = ToolCall.safeParse(parsedBody);
    if (
      call &&
      toolbox.has(call.params.name) &&
      (!version || SUPPORTED_PROTOCOL_VERSIONS.includes(version))
    ) {
      const result = await toolbox.call(call.params.name, call.params.arguments, link);
      return context.json({ jsonrpc: "2.0", id: call.id, result });
    }

    const server = toolbox.serverFor(() => link);
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    return transport.handleRequest(req.raw, { parsedBody }).finally(() => server.close());
  };
}
