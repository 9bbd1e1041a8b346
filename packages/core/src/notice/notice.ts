import { z } from "zod";
import { SlackAnswer } from "./slack-answer.ts";

export const Destination = z.enum(["slack", "github"]);
export type Destination = z.infer<typeof Destination>;

/** Says only that a flow has changed. Notices come late, twice and out of order, so the reader looks at the flow. */
export const Notice = z.object({
  to: Destination,
  project: z.string(),
  flowId: z.string(),
  /** Instead, someone has answered a gate in Slack. */
  answer: SlackAnswer.optional(),
});
export type Notice = z.infer<typeof Notice>;
