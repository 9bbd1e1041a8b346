import { unplannedFiles } from "@sluice/core/pipeline/breach";
import { checkEdits } from "@sluice/core/pipeline/checks";
import { addedLines, type Delivery, renderQaReport } from "@sluice/core/pipeline/delivery";
import { documentPaths } from "@sluice/core/pipeline/documents";
import { isClean, unsettled } from "@sluice/core/pipeline/loop";
import { plannedPaths } from "@sluice/core/pipeline/plan-text";
import { putUpForReview, saveDocument } from "@sluice/core/pipeline/run-rules";
import { isManifest } from "@sluice/core/pipeline/surface";
import { runJob } from "../visit.ts";
import { type Implement, type Memory, node, touchedPaths } from "./node.ts";

export const deliver = node(["end"], async (visit) => {
  const { approved, repos, files, notes, qa, qaFix } = visit.memory;
  if (!qa) throw new Error("A patch cannot be delivered before QA");
  const planned = plannedPaths(approved.plan);
  const delivery: Delivery = {
    repos,
    summary: notes.join("\n\n"),
    files,
    outsidePlan: unplannedFiles(touchedPaths(visit.memory), planned),
    dependencyEdits: await dependencyEdits(visit),
    checkEdits: checkEdits(files, approved.checks, repos.length),
    review: reviewOf(visit.memory),
    verification: qa.verification,
    qaReport: renderQaReport(qa.verification, qa.account, qaFix === "unreviewed"),
  };
  if (qa.verification.result === "verified") {
    delivery.commits = (await runJob(visit, "commit", { kind: "commit", repos })).commits;
  }
  visit.apply(saveDocument(documentPaths.qaReport, delivery.qaReport), putUpForReview(delivery));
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
async function dependencyEdits(visit: Implement): Promise<Delivery["dependencyEdits"]> {
  const manifests = touchedPaths(visit.memory).filter(isManifest);
  if (manifests.length === 0) return [];
  const calls = manifests.map((path) => ({ id: path, name: "diff", input: { path } }));
  const { outputs } = await runJob(visit, "manifests", {
    kind: "tools",
    access: "read",
    repos: visit.memory.repos,
    calls,
  });
  return outputs.map(({ id, text }) => ({ path: id, added: addedLines(text) }));
}
