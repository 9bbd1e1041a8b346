import type { GitHub } from "@sluice/core/ports/github";
import type { NotifyOptions } from "../notifier.ts";

/** Octokit is loaded on first use. */
export function createGitHub({ githubUrl }: Pick<NotifyOptions, "githubUrl">): GitHub {
  async function call<Result>(ask: (server: string) => Promise<Result>): Promise<Result> {
    const { publicGitHub, rethrow } = await import("./client.ts");
    return ask(githubUrl ?? publicGitHub).catch(rethrow);
  }
  return {
    listBranches: (...args) => call(async (at) => (await import("./branches.ts")).listBranches(at, ...args)),
    fetchBranch: (...args) => call(async (at) => (await import("./branches.ts")).fetchBranch(at, ...args)),
    startDeviceFlow: (...args) =>
      call(async (at) => (await import("./device-flow.ts")).startDeviceFlow(at, ...args)),
    pollDeviceFlow: (...args) =>
      call(async (at) => (await import("./device-flow.ts")).pollDeviceFlow(at, ...args)),
  };
}
