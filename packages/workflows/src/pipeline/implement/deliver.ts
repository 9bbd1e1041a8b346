import { unplannedFiles } from "@sluice/core/pipeline/breach";
import { checkEdits } from "@sluice/core/pipeline/checks";
import { addedLines, type Delivery, renderQaReport } from "@sluice/core/pipeline/delivery";
import { documentPaths } from "@sluice/core/pipeline/documents";
import { isClean, unsettled } from "@sluice/core/pipeline/loop";
import { plannedPaths } from "@sluice/core/pipeline/plan-text";
import { deliver as putUpForReview, saveDocument } from "@sluice/core/pipeline/run-rules";
import { isManifest } from "@sluice/core/pipeline/surface";
import { runJob } from "../step.ts";
import { type Implement, type Memory, node, touchedPaths } from "./node.ts";

export const deliver = node(["end"], async (step) => {
  const { approved, repos, files, notes, qa, qaFix } = step.memory;
  if (!qa) throw new Error("A patch cannot be delivered before QA");
  const planned = plannedPaths(approved.plan);
  const delivery: Delivery = {
    repos,
    summary: notes.join("\n\n"),
    files,
    outsidePlan: unplannedFiles(touchedPaths(step.memory), planned),
    dependencyEdits: await dependencyEdits(step),
    checkEdits: checkEdits(files, approved.checks, repos.length),
    review: reviewOf(step.memory),
    verification: qa.verification,
    qaReport: renderQaReport(qa.verification, qa.account, qaFix === "unreviewed"),
  };
  if (qa.verification.result === "verified")
    delivery.commits = (await runJob(step, "commit", { kind: "commit", repos })).commits;
  step.apply(saveDocument(documentPaths.qaReport, delivery.qaReport), putUpForReview(delivery));
  return { end: { delivered: true } };
});

function reviewOf({ review, qaFix }: Memory): Delivery["review"] {
  const scoped = qaFix === "unreviewed" ? null : qaFix;
  return {
    clean: isClean(review) && (scoped === null || isClean(scoped)),
    end: review?.end ?? null,
    findings: [...unsettled(review, "patch"), ...unsettled(scoped, "fix after QA")],
    unreviewedQaFix: qaFix === "unreviewed",
  };
}

/** Each manifest's diff is read by itself, since the diff that reviewers get may have been cut short. */
async function dependencyEdits(step: Implement): Promise<Delivery["dependencyEdits"]> {
  const manifests = touchedPaths(step.memory).filter(isManifest);
  if (manifests.length === 0) return [];
  const calls = manifests.map((path) => ({ id: path, name: "diff", input: { path } }));
  const { outputs } = await runJob(step, "manifests", {
    kind: "tools",
    access: "read",
    repos: step.memory.repos,
    calls,
  });
  return outputs.map(({ id, text }) => ({ path: id, added: addedLines(text) }));
}
