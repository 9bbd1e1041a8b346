import type { WebClient } from "@slack/web-api";
import type { SlackSender } from "@sluice/core/notice/slack-answer";
import { inert } from "./client.ts";
import { inParts, line, section } from "./text.ts";

/** Speaks to one person only. What they typed comes back to them, since their form has closed. */
export async function tell(slack: WebClient, sender: SlackSender, said: string, typed = ""): Promise<void> {
  const { user, channel, thread } = sender;
  const text = line(said, 2000);
  for (const message of [{ text, blocks: [section(text)] }, ...inParts("You wrote", typed)]) {
    await slack.chat.postEphemeral({
      channel,
      user,
      ...(thread && { thread_ts: thread }),
      ...message,
      ...inert,
    });
  }
}
