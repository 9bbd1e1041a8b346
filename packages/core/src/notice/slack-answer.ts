import { z } from "zod";
import { Decision } from "../gate/gate.ts";

/** Who acted in Slack, and where to reply to them. */
export const SlackSender = z.object({
  user: z.string(),
  channel: z.string(),
  thread: z.string().optional(),
  /** The card is in the channel as well as in its thread, and Slack does not say which copy was pressed. */
  broadcast: z.boolean().optional(),
});
export type SlackSender = z.infer<typeof SlackSender>;

/** A signed answer to a gate, kept until Slack has said who its sender is. */
export const SlackAnswer = z.object({
  /** The same when Slack, or anyone, sends the request again. */
  id: z.string(),
  sender: SlackSender,
  gateId: z.string(),
  sha256: z.string(),
  decision: Decision,
  feedback: z.string().optional(),
  answers: z.record(z.string(), z.string()).optional(),
});
export type SlackAnswer = z.infer<typeof SlackAnswer>;
