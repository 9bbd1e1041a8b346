import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import { parseInput } from "@sluice/service/operation/parse-input";
import type { Log } from "@sluice/service/service";
import { visibleError } from "../errors.ts";
import { asMeant } from "./arguments.ts";
import { listingOf } from "./listing.ts";
import type { Link, Tool } from "./tool.ts";

export const serverInfo = { name: "sluice", version: "1" };

const instructions = `Sluice holds coding work until a person approves it. Before you edit a file: flow_create, \
then flow_update to planning, then to approval with your plan. Give the person the link, and flow_wait. \
Once the flow is ready, move it to in_progress, do the work, and move it to review. Each reply says what is next.`;

/** The tools with all that can be worked out once, so that a request pays only for its own call. */
export interface Toolbox {
  has(name: string): boolean;
  call(name: string, input: unknown, link: Link): Promise<CallToolResult>;
  /** A protocol server for one exchange or one connection. */
  serverFor(linkFor: (signal: AbortSignal) => Link): Server;
}

export function createToolbox(tools: Tool[], log: Log): Toolbox {
  const byName = new Map(tools.map((tool) => [tool.name, { tool, listed: listingOf(tool) }]));
  const listing: ListedTool[] = [...byName.values()].map(({ listed }) => listed);

  async function call(name: string, input: unknown, link: Link): Promise<CallToolResult> {
    const found = byName.get(name);
    if (!found) {
      const message = `There is no such tool. The tools are ${[...byName.keys()].join(", ")}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    const { tool, listed } = found;
    try {
      const parsed = parseInput(tool.input, asMeant(input ?? {}, listed.inputSchema as object));
      const { text, data } = await tool.run(parsed, link);
      return { content: [{ type: "text", text }], structuredContent: data };
    } catch (thrown) {
      const error = visibleError(thrown, log).toJSON();
      const text = `Error: ${error.message}`;
      return { isError: true, content: [{ type: "text", text }], structuredContent: { error } };
    }
  }

  function serverFor(linkFor: (signal: AbortSignal) => Link): Server {
    const server = new Server(serverInfo, { capabilities: { tools: {} }, instructions });
    server.setRequestHandler("tools/list", () => ({ tools: listing }));
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) =>
      call(params.name, params.arguments, linkFor(mcpReq.signal)),
    );
    return server;
  }

  return { has: (name) => byName.has(name), call, serverFor };
}
