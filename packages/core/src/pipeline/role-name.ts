import { z } from "zod";

/** The model roles, in the order in which a run meets them. */
export const RoleName = z.enum([
  "triager",
  "interviewer",
  "brief-writer",
  "investigator",
  "ux-designer",
  "mockup-designer",
  "fidelity-checker",
  "explorer",
  "synthesizer",
  "architect",
  "proposal-judge",
  "design-reviewer",
  "sketcher",
  "planner",
  "plan-reviewer",
  "developer",
  "code-reviewer",
  "test-reviewer",
  "failure-reviewer",
  "type-reviewer",
  "comment-reviewer",
  "fixer",
  "qa",
]);
export type RoleName = z.infer<typeof RoleName>;
