import { z } from "zod";
import { CommitForm } from "../job/commit.ts";
import { ChangedFile, RepoState } from "../job/workspace.ts";
import { Finding } from "./finding.ts";
import { LoopEnd } from "./loop.ts";
import { Verification } from "./verification.ts";

/** A patch, and all that a person should know before accepting it. Only the summary and findings are a model's. */
export const Delivery = z.object({
  repos: z.array(RepoState),
  summary: z.string(),
  files: z.array(ChangedFile),
  outsidePlan: z.array(z.string()),
  /** The lines added to each dependency manifest. */
  dependencyEdits: z.array(z.object({ path: z.string(), added: z.array(z.string()) })),
  /** Files whose edit can change what "the checks pass" means. */
  checkEdits: z.array(z.string()),
  review: z.object({
    /** The required reviewer answered, and nothing at or above the tier's floor stands. */
    clean: z.boolean(),
    end: LoopEnd.nullable(),
    findings: z.array(Finding),
    /** The patch was edited after QA failed, and no reviewer has seen that edit. */
    unreviewedQaFix: z.boolean(),
  }),
  verification: Verification,
  qaReport: z.string(),
  /** Only a verified patch has them. */
  commits: z.array(CommitForm).optional(),
});
export type Delivery = z.infer<typeof Delivery>;

export const unreviewedFixWarning = "The fix made after QA first failed was not reviewed.";

export function testingInstructionsFor({ verification: { checks } }: Delivery): string {
  if (checks.length === 0) return "No check covers this change. Try each acceptance criterion by hand.";
  return [
    "Apply the patch, then run:",
    ...checks.map(({ repo, command }) => `- \`${command}\` in ${repo}`),
  ].join("\n");
}

/** The runner's record comes first, and the QA role's own account after it. */
export function renderQaReport(
  verification: Verification,
  account: string | null,
  unreviewedFix: boolean,
): string {
  const checks = verification.checks.map(
    ({ name, command, exitCode, evidenceId, leftTreeIntact, failsOnBase }) => {
      const notes = [
        exitCode === null ? "did not finish" : `exit ${exitCode}`,
        !leftTreeIntact && "changed a delivered file",
        failsOnBase && "also fails on the base",
        evidenceId,
      ];
      return `- ${name}, \`${command}\`: ${notes.filter(Boolean).join("; ")}`;
    },
  );
  const sections = [
    "# QA report",
    `Result: **${verification.result}**. ${verification.reason}`,
    unreviewedFix && unreviewedFixWarning,
    `## Checks, as the runner saw them\n${checks.join("\n") || "None."}`,
    `## The QA role's account\n${account ?? "It gave none."}`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

/** The lines that a unified diff adds, less those that only gained a comma or moved. */
export function addedLines(diff: string): string[] {
  const lines = diff.split("\n").filter((line) => !/^(\+\+\+|---) /.test(line));
  const marked = (mark: string): string[] =>
    lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(1).trim().replace(/,$/, ""));
  const removed = new Set(marked("-"));
  return marked("+").filter((line) => /\w/.test(line) && !removed.has(line));
}
