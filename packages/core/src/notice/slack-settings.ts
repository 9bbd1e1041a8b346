import { z } from "zod";

export const SlackSettings = z.strictObject({
  /** Where new flows are posted. Null turns Slack off. */
  channel: z
    .string()
    .regex(/^[CG][A-Z0-9]{8,}$/, "must be a channel's id, such as C0123456789, from the foot of its details")
    .nullable()
    .default(null),
  /** How long a gate may stay open before its one reminder. 0 sends none. */
  remindAfterHours: z.number().min(0).max(720).default(24),
});
export type SlackSettings = z.infer<typeof SlackSettings>;

export const slackSecrets = { botToken: "SLACK_BOT_TOKEN", signing: "SLACK_SIGNING_SECRET" } as const;
