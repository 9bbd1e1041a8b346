import type { Anthropic } from "@anthropic-ai/sdk";
import type { Message } from "@anthropic-ai/sdk/resources/messages/messages";
import { ReceivedBlock, type Reply } from "@sluice/core/call/exchange";
import { attemptFrom } from "./errors.ts";
import type { Model } from "./model.ts";
import { bodyOf } from "./prompt/body.ts";

export interface AnthropicOptions {
  apiKey: string;
  baseURL?: string;
  stallMs?: number;
}

/** How long a provider may stay silent, before its reply or within it. */
export const usualStallMs = 240_000;

const protocolHeaders = ["accept", "content-type", "user-agent", "anthropic-version", "anthropic-beta"];

function replyFrom({ content, stop_reason, usage }: Message): Reply {
  return {
    // Other kinds of block come from server tools, and we offer none.
    received: content.flatMap((block) => ReceivedBlock.safeParse(block).data ?? []),
    stop: stop_reason ?? "end_turn",
    usage: {
      input: usage.input_tokens,
      cacheWrite: usage.cache_creation_input_tokens ?? 0,
      cacheRead: usage.cache_read_input_tokens ?? 0,
      output: usage.output_tokens,
    },
  };
}

/** A model behind any client of the Messages API, such as Bedrock's. `connect` runs at the first turn. */
export function messagesModel(
  connect: () => Promise<{ messages: Pick<Anthropic["messages"], "stream"> }>,
  apiKey?: string,
): Model {
  let client: ReturnType<typeof connect> | undefined;
  return {
    async attempt(request, signal) {
      client ??= connect();
      const { messages } = await client;
      try {
        // Each attempt needs a reservation of its own, so the SDK must not retry.
        return { reply: replyFrom(await messages.stream(request, { signal, maxRetries: 0 }).finalMessage()) };
      } catch (error) {
        return attemptFrom(error, apiKey);
      }
    },
  };
}

/** The SDK adds whatever ANTHROPIC_CUSTOM_HEADERS holds, which may be another tool's credentials. */
function ownHeaders(headers: Headers, apiKey: string): Record<string, string> {
  const kept = [...headers].filter(([name]) => protocolHeaders.includes(name));
  return { ...Object.fromEntries(kept), authorization: `Bearer ${apiKey}` };
}

/** Given bytes, or leave to follow a redirect, `fetch` copies the whole conversation, and the copies cause long pauses. */
function ownRequest(init: RequestInit | undefined, apiKey: string): RequestInit {
  const bytes = init?.body as Buffer;
  return {
    headers: { ...ownHeaders(new Headers(init?.headers), apiKey), "content-length": String(bytes.length) },
    body: ReadableStream.from([bytes]),
    duplex: "half",
    redirect: "error",
    window: null,
  };
}

function misconfigured(reason: string, variable: string): Model {
  const detail = `Correct the service's ${variable}, then resume.`;
  return { attempt: async () => ({ halt: { haltedBy: "config-error", reason, detail } }) };
}

/** Uses the key and address that it is given, and none from the environment or a profile on disk. */
export function anthropicModel({
  apiKey: givenKey,
  baseURL,
  stallMs = usualStallMs,
}: AnthropicOptions): Model {
  const apiKey = givenKey.trim();
  // Left to `fetch`, these would look like lost attempts, and its error would quote the key.
  if (!/^[!-~]+$/.test(apiKey)) {
    return misconfigured(
      "the model's key is empty or holds a character that no key has",
      "ANTHROPIC_API_KEY",
    );
  }
  if (baseURL && !/^https?:$/.test(URL.parse(baseURL)?.protocol ?? "")) {
    return misconfigured("the model's address is not an http or https URL", "ANTHROPIC_BASE_URL");
  }
  return messagesModel(async () => {
    const { Anthropic } = await import("@anthropic-ai/sdk");
    const { messages } = new Anthropic({
      apiKey,
      baseURL: baseURL ?? null,
      timeout: stallMs,
      streamIdleTimeout: stallMs,
      fetch: (url, init) => fetch(url, { ...init, ...ownRequest(init, apiKey) }),
    });
    const headers = { "content-type": "application/json" };
    const stream: typeof messages.stream = (request, options) =>
      messages.stream(request, { ...options, headers, body: Buffer.concat(bodyOf(request)) });
    return { messages: { stream } };
  }, apiKey);
}
