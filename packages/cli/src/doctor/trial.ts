import type { RepoCheck } from "@sluice/core/job/check";
import type { Grants, JobResult, JobSpec, ResultOf } from "@sluice/core/job/job";
import { outcomesOf } from "@sluice/core/pipeline/checks";
import type { CheckOutcome } from "@sluice/core/pipeline/verification";
import { snapshot } from "@sluice/runner/base/snapshot";
import type { BlobTransfer } from "@sluice/runner/dispatcher";
import { doJob } from "@sluice/runner/jobs/job";
import type { SandboxMode } from "@sluice/runner/sandbox/shell";
import { Site } from "@sluice/runner/workspace/site";
import { cacheIn } from "../connection/checkouts.ts";
import { runnerSite } from "../data-folder.ts";

export interface TrialOptions {
  folder: string;
  includeUncommitted?: boolean;
  dataFolder: string;
  blobs: BlobTransfer;
  sandbox: SandboxMode;
  grants: Grants;
}

export type Trial = { notes: string[] } & (
  | { failure: string }
  | { setup: string | null; checks: CheckOutcome[] }
);

/** Runs a repository's set-up and the checks of its sluice.json, just as a run would. */
export async function tryRepository({
  folder,
  includeUncommitted = false,
  dataFolder,
  blobs,
  sandbox,
  grants,
}: TrialOptions): Promise<Trial> {
  const { base, notes } = await snapshot({ folder, includeUncommitted, blobs, cache: cacheIn(dataFolder) });
  const repos = [{ base, checkpoint: null }];
  const site = new Site(runnerSite(dataFolder, sandbox));
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort();

  function perform<Spec extends JobSpec>(spec: Spec): Promise<ResultOf<Spec["kind"] | "failed">> {
    const lease = { flowId: "trial", key: spec.kind, leaseId: "trial" };
    const result: Promise<JobResult> = doJob(site, { lease, spec, grants }, blobs, interrupted.signal);
    return result as Promise<ResultOf<Spec["kind"] | "failed">>;
  }

  process.on("SIGINT", interrupt);
  try {
    const surveyed = await perform({ kind: "survey", repos });
    if (surveyed.kind === "failed") return { notes, failure: surveyed.message };
    const checks: RepoCheck[] = surveyed.surveys[0]?.checks ?? [];
    const checked = await perform({ kind: "checks", repos, checks });
    if (checked.kind === "failed") return { notes, failure: checked.message };
    const setup = checked.evidence.find(({ purpose }) => purpose === "setup")?.command ?? null;
    return { notes, setup, checks: outcomesOf(checks, checked, repos) };
  } catch (error) {
    if (!interrupted.signal.aborted) throw error;
    return { notes, failure: "Interrupted." };
  } finally {
    process.off("SIGINT", interrupt);
    await site.close();
  }
}
