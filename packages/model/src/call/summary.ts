import type { Exchange, SentBlock } from "@sluice/core/call/exchange";
import { text } from "../prompt/request.ts";
import { renderSection } from "../prompt/section.ts";
import { notes } from "../prompt/system.ts";
import { overflowed, toolCallsIn } from "./reading.ts";

const callsRecalled = 60;

/** Asks for a summary. The last tool outputs are cut to `room` bytes in all, so that the question itself fits. */
export function askForSummary(answers: SentBlock[], room: number): SentBlock[] {
  const share = Math.floor(room / Math.max(1, answers.length));
  const shortened = answers.map((block) => {
    if (block.type !== "tool_result" || Buffer.byteLength(block.content) <= share) return block;
    const start = Buffer.from(block.content).toString("utf8", 0, share);
    return { ...block, content: `${start}\n[Cut for lack of room. Ask for less at once.]` };
  });
  return [...shortened, text(notes.handover)];
}

function writtenSummary(exchange: Exchange): string {
  if (!exchange.wantsSummary || overflowed(exchange)) return "";
  return exchange.received
    .flatMap((block) => (block.type === "text" ? [block.text] : []))
    .join("\n")
    .trim();
}

/** Where the model had no chance to write a summary: its last one, and the calls it has made since. */
function summaryOf(transcript: Exchange[]): string {
  const summaries = transcript.map(writtenSummary);
  const latest = summaries.findLastIndex(Boolean);
  const calls = transcript
    .slice(latest + 1)
    .flatMap(toolCallsIn)
    .slice(-callsRecalled)
    .map(({ name, input }) => `${name} ${JSON.stringify(input).slice(0, 200)}`);
  const recalled = calls.length > 0 ? ["The latest tool calls, whose output is gone:", ...calls] : [];
  return [summaries[latest] ?? "", ...recalled].join("\n").trim();
}

/** What a new conversation is told of those before it. */
export function resumeFromSummary(transcript: Exchange[]): SentBlock[] {
  return [text(renderSection({ name: "summary", text: summaryOf(transcript) })), text(notes.resumed)];
}
