import { z } from "zod";
import type { Tier } from "./tier.ts";

export const MilestoneId = z.enum(["triage", "design", "approve", "implement", "qa", "commit"]);
export type MilestoneId = z.infer<typeof MilestoneId>;

export const Milestone = z.object({
  id: MilestoneId,
  /** Its name, with the tier or a halt's id. Never anything from the request. */
  subject: z.string(),
  status: z.enum(["pending", "in_progress", "done"]),
});
export type Milestone = z.infer<typeof Milestone>;

const names: Record<MilestoneId, string> = {
  triage: "Triage",
  design: "Design + plan",
  approve: "Approve plan",
  implement: "Implement + review",
  qa: "QA",
  commit: "Commit",
};

/** The six milestones. The last stays pending, since committing is left to a person. */
export function milestonesAt(current: MilestoneId, tier: Tier | null, haltedBy: string | null): Milestone[] {
  const reached = MilestoneId.options.indexOf(current);
  return MilestoneId.options.map((id, index) => {
    const name = names[id];
    if (index < reached) return { id, status: "done", subject: id === "triage" ? `${name} (${tier})` : name };
    if (index > reached || id === "commit") return { id, status: "pending", subject: name };
    return { id, status: "in_progress", subject: haltedBy ? `${name} (halted: ${haltedBy})` : name };
  });
}
