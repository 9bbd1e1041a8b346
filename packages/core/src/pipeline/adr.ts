import { z } from "zod";
import { coveredBy } from "../globs.ts";
import { oneLine } from "../text.ts";

/** A choice that later changes should respect. It becomes a decision record when its plan is approved. */
export const AdrCandidate = z.object({
  title: z.string().describe("The decision itself, in one line: Money is held in integer cents."),
  text: z.string().describe("Why it was taken, what was rejected, and what it commits later changes to."),
  globs: z.array(z.string()).describe("The paths it governs, as globs."),
});
export type AdrCandidate = z.infer<typeof AdrCandidate>;

const candidateLine = /^[ \t>*-]*`?ADR:[ \t]*candidate[ \t]+["“](.+)["”]`?[ \t]*$/gim;

export function adrLine(title: string): string {
  return `ADR: candidate "${oneLine(title)}"`;
}

/** The titles on a document's `ADR: candidate "<title>"` lines, each once. */
export function adrTitles(markdown: string): string[] {
  const titles = [...markdown.matchAll(candidateLine)].map(([, title = ""]) => oneLine(title));
  return [...new Set(titles)].filter((title) => title !== "" && title.toLowerCase() !== "none");
}

/**
 * The decisions that an approved plan records. Its lines decide which, so an approver drops one by deleting
 * its line. A line that no architect explained governs the plan's files.
 */
export function approvedDecisions(plan: string, offered: AdrCandidate[], files: string[]): AdrCandidate[] {
  return adrTitles(plan).map((title) => {
    const explained = offered.find((offer) => oneLine(offer.title).toLowerCase() === title.toLowerCase());
    const globs = (explained?.globs ?? files)
      .map((glob) => glob.trim())
      .filter((glob) => glob && glob.length <= 500);
    return { title, text: explained?.text ?? title, globs };
  });
}

/** Every prompt of a run carries the project's decisions, so only this much of their text is spelt out. */
const promptLength = 30_000;

/** Each decision's title and globs. Its reasons too while there is room, first for those that govern these files. */
export function renderDecisions(decisions: AdrCandidate[], files: string[]): string {
  const governing = new Set(decisions.filter(({ globs }) => files.some(coveredBy(globs))));
  let room = promptLength;
  const rendered = [...governing, ...decisions.filter((decision) => !governing.has(decision))].map(
    ({ title, text, globs }) => {
      const fits = text.length <= room;
      if (fits) room -= text.length;
      return `## ${title}\nGoverns: ${globs.join(", ")}${fits ? `\n${text}` : ""}`;
    },
  );
  return rendered.join("\n\n");
}
