import type { ChangeView } from "@sluice/core/change/view";
import { displayId } from "@sluice/core/flow/flow-base";
import type { TaskFlow } from "@sluice/core/task-flow/task-flow";
import { dollars } from "@sluice/core/text";
import { footer, line, type Message, section } from "./text.ts";

const states: Record<ChangeView["state"], string> = {
  idea: "Not started",
  planning: "Planning",
  approval: "Waiting for approval",
  ready: "Approved",
  in_progress: "In progress",
  review: "In review",
  done: ":white_check_mark: Done",
  cancelled: ":no_entry_sign: Cancelled",
};

function statusOf({ state, gate, run, queued }: ChangeView): string {
  if (state === "cancelled") return states.cancelled;
  if (state === "done") return run?.verification ? `${states.done} (${run.verification})` : states.done;
  if (gate) return `:raised_hand: Waiting at the ${gate.kind} gate. Answer in the thread.`;
  if (run?.halt) return `:warning: Halted: ${line(run.halt.reason, 300)}`;
  if (queued) return "Queued";
  return run?.milestones.find(({ status }) => status === "in_progress")?.subject ?? states[state];
}

/** Who asks, the tier and the cost so far. */
export function factsOf({ requester, run, cost, budget }: ChangeView): string[] {
  return [
    `Asked by ${line(requester.name, 200)}`,
    ...(run?.tier ? [`${run.tier} tier`] : []),
    ...(run ? [`${dollars(cost.usd)} of ${dollars(budget.capUsd)} spent`] : []),
  ];
}

function headline(id: string, link: string, summary: string, status: string, facts: string[]): Message {
  const title = line(summary, 500);
  return {
    text: `${id}: ${title}`,
    blocks: [section(`*<${link}|${id}>* ${title}`), section(status), footer(facts)],
  };
}

export function changeHeadline(change: ChangeView, link: string): Message {
  return headline(change.displayId, link, change.summary, statusOf(change), factsOf(change));
}

export function taskFlowHeadline(flow: TaskFlow, link: string): Message {
  return headline(displayId(flow), link, flow.description || flow.name, `Task flow: ${flow.state}`, [
    `Asked by ${line(flow.requester.name, 200)}`,
    `Steps: ${flow.steps.length}`,
    `Results: ${flow.results}`,
  ]);
}
