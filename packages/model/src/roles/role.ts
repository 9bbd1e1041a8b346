import type { Access } from "@sluice/core/job/tools";
import type { Effort } from "@sluice/core/workflow/call";
import type { z } from "zod";

/** One job that the pipeline gives to a model. */
export interface Role<Result = unknown> {
  /** The job, its inputs, what good work is and when to stop. */
  instructions: string;
  /** Null for a role that works from its inputs alone. */
  access: Access | null;
  result: z.ZodType<Result>;
  model: "small" | "middle";
  /** `architect` and `reviewer` stand for the effort that the tier gives to those. */
  effort: Effort | "architect" | "reviewer";
}

export function role<Result>(definition: Role<Result>): Role<Result> {
  return definition;
}
