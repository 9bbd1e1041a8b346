import { z } from "zod";
import { Usage } from "../budget/usage.ts";

const Text = z.object({ type: z.literal("text"), text: z.string() });

export const SentBlock = z.discriminatedUnion("type", [
  Text,
  z.object({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    content: z.string(),
    is_error: z.boolean(),
  }),
]);
export type SentBlock = z.infer<typeof SentBlock>;

export const ReceivedBlock = z.discriminatedUnion("type", [
  Text,
  z.object({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.object({ type: z.literal("redacted_thinking"), data: z.string() }),
  z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: z.unknown() }),
]);
export type ReceivedBlock = z.infer<typeof ReceivedBlock>;

/** What one turn added to the prompt. */
export const Ask = z.object({
  sent: z.array(SentBlock),
  /** The turn starts a conversation: the call's first, or one that goes on from a summary. */
  opens: z.boolean(),
  wantsSummary: z.boolean(),
  requestBytes: z.int(),
});
export type Ask = z.infer<typeof Ask>;

export const Reply = z.object({
  received: z.array(ReceivedBlock),
  /** The provider's stop reason. */
  stop: z.string(),
  usage: Usage,
});
export type Reply = z.infer<typeof Reply>;

/** One finished turn. A call's transcript is a list of these, and only ever grows. */
export const Exchange = z.object({ ...Ask.shape, ...Reply.shape });
export type Exchange = z.infer<typeof Exchange>;
