import {
  CLIENT_CAPABILITIES_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import { quickParse } from "@sluice/service/quick-parse";
import type { HonoRequest } from "hono";
import { z } from "zod";
import { serverInfo } from "./toolbox.ts";

/** The revision that has no handshake: each request names it, and each result names the server. */
const statelessRevision = "2026-07-28";

const ToolCall = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.int()]),
  method: z.literal("tools/call"),
  params: z.object({
    name: z.string(),
    arguments: z.unknown().optional(),
    _meta: z
      .object({
        [PROTOCOL_VERSION_META_KEY]: z.string().optional(),
        [CLIENT_CAPABILITIES_META_KEY]: z.object({}).optional(),
      })
      .optional(),
  }),
});

export interface PlainCall {
  id: string | number;
  name: string;
  input: unknown;
  /** What the caller's revision adds to a result. */
  stamp: object;
}

/**
 * Recognises a well-formed call of a tool, which nearly every request is. The library's server and transport
 * would cost more than the call, so they get only the rest, and word every refusal.
 */
export function plainCallIn(request: HonoRequest, body: unknown): PlainCall | undefined {
  const { data } = quickParse(ToolCall, body);
  if (!data) return undefined;
  const { name, arguments: input, _meta = {} } = data.params;
  const call = { id: data.id, name, input };
  const [claimed, inHeader] = [_meta[PROTOCOL_VERSION_META_KEY], request.header("mcp-protocol-version")];

  if (claimed === undefined) {
    return !inHeader || SUPPORTED_PROTOCOL_VERSIONS.includes(inHeader) ? { ...call, stamp: {} } : undefined;
  }
  const isWellFormed =
    claimed === statelessRevision &&
    inHeader === claimed &&
    _meta[CLIENT_CAPABILITIES_META_KEY] &&
    request.header("mcp-method") === data.method &&
    request.header("mcp-name") === name;
  const stamp = { resultType: "complete", _meta: { [SERVER_INFO_META_KEY]: serverInfo } };
  return isWellFormed ? { ...call, stamp } : undefined;
}
