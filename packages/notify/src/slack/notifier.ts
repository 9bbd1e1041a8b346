import type { Notifier } from "../notifier.ts";

export const notifySlack: Notifier = async () => {
  throw new Error("This release cannot post to Slack");
};
