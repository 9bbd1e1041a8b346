import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { serveOnLoopback } from "../loopback.ts";
import { createPromptCache } from "./cache.ts";
import { MessagesRequest } from "./request.ts";
import { faultsOf } from "./rules.ts";
import { type Script, type ScriptedError, type ScriptedTurn, turnOf } from "./script.ts";
import { streamMessage, type Usage } from "./stream.ts";

export interface ScriptedModelOptions {
  apiKey?: string;
  port?: number;
  /** The models that exist. */
  models?: string[];
  contextTokens?: number;
  /** The prompt cache's clock. */
  now?: () => number;
}

export interface ScriptedModel {
  baseURL: string;
  apiKey: string;
  /** Every request that reached the script, in order. `usage` is set once a reply was streamed. */
  requests: (ScriptedTurn & { usage?: Usage })[];
  /** Why a request was turned away, or what the script threw. A sound run leaves it empty. */
  refusals: string[];
  close(): Promise<void>;
}

const errorTypes: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function sendError(
  response: ServerResponse,
  { status, message, retryAfterSeconds, code }: ScriptedError,
): void {
  const type = errorTypes[status] ?? "api_error";
  if (retryAfterSeconds !== undefined) response.setHeader("retry-after", retryAfterSeconds);
  response.writeHead(status, { "content-type": "application/json" });
  const error = { type, message: message ?? type, details: code && { error_code: code } };
  response.end(JSON.stringify({ type: "error", error }));
}

function wellFormed(_key: string, value: unknown): unknown {
  if (typeof value === "string" && !value.isWellFormed()) throw new Error("invalid JSON: a lone surrogate");
  return value;
}

/** A stand-in for the Messages API on loopback. No model is behind it: `script` writes every reply. */
export async function startScriptedModel(
  script: Script,
  options: ScriptedModelOptions = {},
): Promise<ScriptedModel> {
  const {
    apiKey = "scripted-key",
    models = ["claude-haiku-5-5", "claude-sonnet-5-6", "claude-opus-5-6"],
    contextTokens = 1_000_000,
  } = options;
  const cache = createPromptCache(options.now ?? Date.now);
  const requests: ScriptedModel["requests"] = [];
  const refusals: string[] = [];

  function refuse(response: ServerResponse, status: number, message: string): void {
    refusals.push(message);
    if (response.headersSent) response.destroy();
    else sendError(response, { status, message });
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const hungUp = new AbortController();
    response.on("close", () => response.writableEnded || hungUp.abort());
    const body = await buffer(incoming).catch(() => null);
    if (!body) return;
    const { method, url, headers } = incoming;
    if (method !== "POST" || url !== "/v1/messages")
      return refuse(response, 404, `no route ${method} ${url}`);
    if (headers["x-api-key"] !== apiKey && headers.authorization !== `Bearer ${apiKey}`) {
      return refuse(response, 401, "invalid API key");
    }
    if (!headers["anthropic-version"]) return refuse(response, 400, "anthropic-version: header is required");
    if (body.length > 32_000_000) return refuse(response, 413, "request exceeds the maximum size");

    const { data: request, error } = MessagesRequest.safeParse(JSON.parse(body.toString(), wellFormed));
    if (!request) return refuse(response, 400, z.prettifyError(error));
    if (!models.includes(request.model)) return refuse(response, 404, `model: ${request.model}`);
    const [fault] = faultsOf(request);
    if (fault) return refuse(response, 400, fault);
    const prompt = cache(request);
    if (prompt.tokens > contextTokens) {
      return refuse(response, 400, `prompt is too long: ${prompt.tokens} tokens > ${contextTokens} maximum`);
    }

    const turn: ScriptedModel["requests"][number] = turnOf(request, hungUp.signal);
    requests.push(turn);
    const reply = await script(turn);
    if (hungUp.signal.aborted) return;
    if ("error" in reply) return sendError(response, reply.error);
    prompt.write();
    turn.usage = streamMessage(response, reply, turn, prompt.usage);
  }

  const { url: baseURL, close } = await serveOnLoopback((incoming, response) => {
    // A 400 is not retried, so a broken script fails its test at once.
    answer(incoming, response).catch((error: unknown) => refuse(response, 400, String(error)));
  }, options.port);
  return { baseURL, apiKey, requests, refusals, close };
}
