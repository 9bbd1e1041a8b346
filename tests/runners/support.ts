import { openCodeBuild } from "@sluice/aws/codebuild/hosts";
import { createClient } from "@sluice/client/client";
import { idOf, newToken } from "@sluice/service/access/credentials";
import { startCodeBuild } from "@sluice/testkit/aws/codebuild";
import { region } from "@sluice/testkit/aws/iam";
import { dummyCredentials } from "@sluice/testkit/aws/stand-ins";
import { pipelineScript, typoRepo, typoRequest } from "@sluice/testkit/pipeline/script";
import { onTestFinished } from "vitest";
import { storeBase } from "../support/working-world.ts";
import { startWorld } from "../support/world.ts";

/** A world with no runner, in which the service starts builds on a stand-in for CodeBuild. */
export async function startHostingWorld(options) {
  const codeBuild = await startCodeBuild();
  onTestFinished(codeBuild.close);
  const world = await startWorld({ script: pipelineScript(), codeBuild, ...options });
  // The local back end has no hosts of its own.
  const client = { endpoint: codeBuild.endpoint, region, credentials: { ...dummyCredentials } };
  world.backend.service.runnerHosts ??= openCodeBuild("runner", client);
  await world.admin.updateSettings({ runners: { startAfterSeconds: 0.02 } });

  return {
    ...world,
    codeBuild,
    build: (index) => codeBuild.until(() => codeBuild.builds[index]),
    /** What a build does first: it makes a token, and has its ticket bring that to life. */
    async exchange(ticket, key = newToken()) {
      const body = JSON.stringify({ ticket, ...idOf(key) });
      const { status } = await fetch(`${world.url}/v1/runner-ticket`, { method: "POST", body });
      return { status, key, client: createClient({ url: world.url, key }) };
    },
  };
}

export async function startTypoRun({ admin }, more) {
  const repos = [await storeBase(admin, typoRepo)];
  return (await admin.startRun({ request: typoRequest, repos, ...more })).flowId;
}

export async function takeJob(runner) {
  for (;;) {
    const { job } = await runner.claimJob({ wait: 5 });
    if (job) return job;
  }
}

export async function haltOf({ admin }, flowId) {
  for (;;) {
    const { run, revision } = await admin.getFlow({ flowId });
    if (run.halt) return run.halt;
    await admin.listEvents({ flowId, after: revision, wait: 5 });
  }
}

export const failure = (message) => ({ kind: "failed", cause: "config", message, evidence: [] });
