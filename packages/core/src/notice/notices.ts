import type { Effect } from "../flow/effect.ts";
import type { Flow } from "../flow/flow.ts";
import { concernsGitHub } from "../github/pull.ts";
import type { Settings } from "../settings/settings.ts";
import { Destination } from "./notice.ts";
import { concernsSlack } from "./slack.ts";

/** Whether a destination is to hear of a revision. `before` is undefined for a new flow. */
export type Concerns = (before: Flow | undefined, after: Flow, settings: Settings) => boolean;

const concerns: Record<Destination, Concerns> = { slack: concernsSlack, github: concernsGitHub };

export function noticesOf(before: Flow | undefined, after: Flow, settings: Settings): Effect[] {
  const { project, flowId } = after;
  // A sweep delivers a timer, so no request or step waits for Slack.
  const asTimer = { dueAt: after.updatedAt + 1 };
  return Destination.options
    .filter((to) => concerns[to](before, after, settings))
    .map((to) => ({ kind: "notify", to, project, flowId, ...(to === "slack" && asTimer) }));
}
