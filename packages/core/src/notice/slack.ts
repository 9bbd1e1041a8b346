import type { Flow } from "../flow/flow.ts";
import type { Concerns } from "./notices.ts";

/** What Slack shows of a flow, less its cost, which is not worth a call of its own. */
function glance(flow: Flow): string {
  if (flow.kind === "task-flow") return JSON.stringify([flow.state, flow.steps.length, flow.results]);
  const { state, gate, run } = flow;
  return JSON.stringify([
    state,
    gate?.gateId,
    gate?.votes.length,
    run?.milestone,
    run?.halt?.haltedBy,
    run?.ticket,
  ]);
}

export const concernsSlack: Concerns = (before, after, settings) =>
  settings.slack.channel !== null && (!before || glance(before) !== glance(after));
