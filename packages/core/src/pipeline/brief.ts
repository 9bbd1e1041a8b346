import { z } from "zod";
import type { Answered } from "./question.ts";

const lines = z.array(z.string());

/** The problem, and never a solution. */
export const Brief = z.object({
  goal: z.string().describe("The outcome wanted and why, in a sentence or two."),
  nonGoals: lines.describe("Nearby work that is not part of this."),
  constraints: lines.describe("What any solution must respect."),
  limits: lines.describe("Sizes, rates and deadlines, where they are known."),
  doneCriteria: lines.describe("Observable outcomes that mean it is done."),
  assumptions: lines.describe("What is taken as true without being confirmed, applied defaults included."),
  unknowns: lines.describe("What nobody has been able to settle yet."),
});
export type Brief = z.infer<typeof Brief>;

const movedOut = "[proposed approach moved out]";

const headings = {
  nonGoals: "Non-goals",
  constraints: "Constraints",
  limits: "Limits",
  doneCriteria: "Done criteria",
  assumptions: "Assumptions",
  unknowns: "Unknowns",
} as const;

/**
 * The problem as the architects get it: the brief if there is one, and otherwise the request with its answers.
 * The passages of the owner's proposal are moved out, so that they cannot anchor anyone.
 */
export function frameProblem(
  request: string,
  answered: Answered[],
  brief: Brief | null,
  passages: string[],
): { problem: string; proposal: string | null } {
  const said = [request, ...answered.map(({ question, answer }) => `${question}\n${answer}`)].join("\n\n");
  const proposed = [...new Set(passages.map((passage) => passage.trim()))].filter(Boolean);
  // Only what the owner really said is theirs. Longest first, so that no part of a passage is left behind.
  const quoted = proposed
    .filter((passage) => patternOf([passage]).test(said))
    .sort((a, b) => b.length - a.length);
  const hide = (text: string): string =>
    quoted.length > 0 ? text.replace(patternOf(quoted), movedOut) : text;
  const proposal = quoted.length > 0 ? [...new Set(said.match(patternOf(quoted)))].join("\n\n") : null;
  return { problem: brief ? renderBrief(request, brief, hide) : hide(said), proposal };
}

/** Finds any of these passages, however its lines were wrapped or its letters cased. */
function patternOf(passages: string[]): RegExp {
  const sources = passages.map((passage) =>
    passage.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"),
  );
  return new RegExp(sources.join("|"), "gi");
}

function renderBrief(request: string, brief: Brief, hide: (text: string) => string): string {
  const quotation = hide(request)
    .split(/\r?\n/)
    .map((line) => `> ${line}`);
  const sections = ["# Brief", `## Request\n${quotation.join("\n")}`, `## Goal\n${hide(brief.goal)}`];
  for (const [field, heading] of Object.entries(headings)) {
    const items = brief[field as keyof typeof headings];
    if (items.length > 0)
      sections.push(`## ${heading}\n${items.map((item) => `- ${hide(item)}`).join("\n")}`);
  }
  return `${sections.join("\n\n")}\n`;
}
