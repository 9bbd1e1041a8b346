import type { ContentBlockParam } from "@anthropic-ai/sdk/resources/messages/messages";
import type { Exchange, ReceivedBlock, SentBlock } from "@sluice/core/call/exchange";
import type { CallSpec } from "@sluice/core/workflow/call";
import type { ModelRequest } from "../model.ts";
import { renderSection } from "./section.ts";
import { rolePrompt, systemPrompt } from "./system.ts";
import { toolsOffered } from "./tools.ts";

interface Message {
  role: "user" | "assistant";
  content: ContentBlockParam[];
}

const cache_control = { type: "ephemeral" } as const;

export function text(content: string): SentBlock & { type: "text" } {
  return { type: "text", text: content };
}

/** The reply as it goes back to the model. Empty for one that must be discarded, or that the API would refuse. */
export function keptReply({ received, stop }: Exchange): ReceivedBlock[] {
  if (stop === "schema_enforcement_failed") return [];
  const blocks = received.filter((block) => block.type !== "text" || block.text.trim() !== "");
  return blocks.slice(0, blocks.findLastIndex(({ type }) => type === "text" || type === "tool_use") + 1);
}

function withBreakpoint(content: ContentBlockParam[]): ContentBlockParam[] {
  return content.map((block, index) => (index === content.length - 1 ? { ...block, cache_control } : block));
}

function opening(spec: CallSpec, hasSpareBreakpoint: boolean): ContentBlockParam[] {
  const inputs = spec.inputs.map(renderSection).map(text);
  const common = hasSpareBreakpoint ? (spec.commonInputs ?? inputs.length) : 0;
  return [
    ...withBreakpoint(spec.shared.map(renderSection).map(text)),
    ...withBreakpoint(inputs.slice(0, common)),
    ...inputs.slice(common),
    text(rolePrompt(spec)),
  ];
}

/**
 * The four cache breakpoints close the system prompt, the shared sections and the last two user messages.
 * The older of those is where the last request wrote: many tool calls would put it beyond the API's look-back.
 * A first turn has only one user message, so its spare breakpoint closes the inputs that other calls may share.
 */
export function buildRequest(
  spec: CallSpec,
  conversation: Exchange[],
  sent: SentBlock[],
  maxTokens: number,
): ModelRequest {
  const messages: Message[] = [{ role: "user", content: opening(spec, conversation.length === 0) }];
  const send = (blocks: SentBlock[]): void => {
    const last = messages.at(-1);
    if (last?.role === "user") last.content.push(...blocks);
    else if (blocks.length > 0) messages.push({ role: "user", content: [...blocks] });
  };
  for (const exchange of conversation) {
    send(exchange.sent);
    const content = keptReply(exchange);
    if (content.length > 0) messages.push({ role: "assistant", content });
  }
  send(sent);
  for (const message of messages.filter(({ role }) => role === "user").slice(-2)) {
    message.content = withBreakpoint(message.content);
  }
  return {
    model: spec.model,
    max_tokens: maxTokens,
    thinking: { type: "adaptive" },
    output_config: { effort: spec.effort },
    tools: toolsOffered(spec.workspace?.access),
    system: [{ ...text(systemPrompt), cache_control }],
    messages,
  };
}
