import type { ServerResponse } from "node:http";
import type { InputUsage } from "./cache.ts";
import { countTokens } from "./request.ts";
import { signatureOf } from "./rules.ts";
import type { ScriptedMessage, ScriptedTurn } from "./script.ts";

export type Usage = InputUsage & { output_tokens: number };

interface StreamedBlock {
  start: object;
  deltas: object[];
}

function halves(text: string): string[] {
  const middle = Math.floor(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}

function blocksOf(message: ScriptedMessage, { role, turn }: ScriptedTurn): StreamedBlock[] {
  const thinking = `Scripted turn ${turn} of ${role}.`;
  const blocks: StreamedBlock[] = [
    {
      start: { type: "thinking", thinking: "", signature: "" },
      deltas: [
        { type: "thinking_delta", thinking },
        { type: "signature_delta", signature: signatureOf(thinking) },
      ],
    },
  ];
  if (message.text !== undefined) {
    const deltas = halves(message.text).map((text) => ({ type: "text_delta", text }));
    blocks.push({ start: { type: "text", text: "", citations: null }, deltas });
  }
  const calls = [...(message.tools ?? [])];
  if ("result" in message) calls.push({ name: "submit_result", input: { result: message.result } });
  for (const [index, { name, input }] of calls.entries()) {
    const isCutShort = message.stop === "max_tokens" && index === calls.length - 1;
    const parts = halves(JSON.stringify(input)).slice(0, isCutShort ? 1 : 2);
    blocks.push({
      start: { type: "tool_use", id: `toolu_${turn}_${index}`, name, input: {}, caller: { type: "direct" } },
      deltas: parts.map((partial_json) => ({ type: "input_json_delta", partial_json })),
    });
  }
  return blocks;
}

/** Sends the message as server-sent events, and says what it bills. */
export function streamMessage(
  response: ServerResponse,
  message: ScriptedMessage,
  turn: ScriptedTurn,
  input: InputUsage,
): Usage {
  const send = (type: string, fields: object = {}): void => {
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  };
  const { model, max_tokens } = turn.request;
  const blocks = blocksOf(message, turn);
  const stop = message.stop ?? (message.tools?.length || "result" in message ? "tool_use" : "end_turn");
  const written =
    stop === "max_tokens" ? max_tokens : Math.max(countTokens(blocks), message.outputTokens ?? 0);
  const usage = { ...input, output_tokens: Math.min(written, max_tokens) };

  response.writeHead(200, { "content-type": "text/event-stream" });
  const empty = {
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: { ...input, output_tokens: 1 },
  };
  send("message_start", {
    message: { id: "msg_scripted", type: "message", role: "assistant", model, ...empty },
  });
  send("ping");
  for (const [index, { start, deltas }] of blocks.entries()) {
    send("content_block_start", { index, content_block: start });
    for (const delta of deltas) send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }

  if (message.stream === "break") {
    response.write(":\n\n", () => response.destroy());
  } else if (message.stream === "error") {
    send("error", { error: { type: "overloaded_error", message: "Overloaded" } });
    response.end();
  } else if (message.stream !== "stall") {
    const delta = { stop_reason: stop, stop_sequence: null, stop_details: null };
    send("message_delta", { delta, usage: { output_tokens: usage.output_tokens } });
    send("message_stop");
    response.end();
  }
  return usage;
}
