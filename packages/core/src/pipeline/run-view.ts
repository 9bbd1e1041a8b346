import type { Change } from "../change/change.ts";
import { documentsOf } from "./documents.ts";
import { milestonesAt } from "./milestone.ts";
import type { RunView } from "./run.ts";

export function viewRun(change: Change): RunView | null {
  if (!change.run) return null;
  const { repos, halt, tier, track, agentCalls, work, setAside, verification } = change.run;
  const { options, milestone } = change.run;
  const milestones = milestonesAt(milestone, tier, stoppedBy(change));
  return {
    repos,
    halt,
    tier,
    track,
    agentCalls,
    work,
    setAside,
    verification,
    headless: options.headless,
    milestones,
    documents: Object.keys(documentsOf(change)),
  };
}

function stoppedBy({ state, gate, run }: Change): string | null {
  if (state === "cancelled") return "cancelled";
  return gate?.kind === "escalation" ? "escalation" : (run?.halt?.haltedBy ?? null);
}
