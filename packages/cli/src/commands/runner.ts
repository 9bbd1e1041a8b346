import { createClient } from "@sluice/client/client";
import { SluiceError } from "@sluice/core/error";
import { probeSandbox, requireWorking } from "@sluice/runner/sandbox/probe";
import { runStandalone, whenAskedToEnd } from "@sluice/runner/standalone";
import type { Command } from "commander";
import { noSandboxOption, sandboxMode, wholeNumber } from "../arguments.ts";
import type { Cli } from "../cli.ts";
import { configuredService } from "../connection/connect.ts";
import { runnerSite } from "../data-folder.ts";

interface Options {
  jobs: number;
  idleMinutes?: number;
  sandbox: boolean;
}

const howTo =
  "Set SLUICE_URL to the service's address, and SLUICE_KEY to a runner token, which an admin makes in the console's settings.";

export function define(command: Command, cli: Cli): void {
  command
    .option("--jobs <n>", "how many jobs may run at once", wholeNumber(1, 256), 16)
    .option("--idle-minutes <n>", "leave after this long without a job", wholeNumber(1, 10_080))
    .option(...noSandboxOption)
    .addHelpText("after", `\n${howTo}`)
    .action(async ({ jobs, idleMinutes, sandbox }: Options) => {
      const service = configuredService(cli.dataFolder);
      if (!service) throw new SluiceError("invalid_input", howTo);
      const client = createClient(service);
      const { kind, name, project } = await client.getMe({});
      if (kind !== "runner") throw new SluiceError("forbidden", `That key is an agent's. ${howTo}`);
      if (sandbox) requireWorking(await probeSandbox());
      else cli.note("The sandbox is off: commands run with all your rights.");

      const signal = whenAskedToEnd();
      cli.print(
        { url: client.url, project, name },
        `${name} is taking the jobs of ${project} at ${client.url}`,
      );
      const log = (text: string): void => cli.note(`${new Date().toISOString()} ${text}`);
      const ending = await runStandalone(client, {
        ...runnerSite(cli.dataFolder, sandboxMode(sandbox)),
        concurrency: jobs,
        idleMs: idleMinutes && idleMinutes * 60_000,
        signal,
        onJob: (flowId, job) => log(`${flowId}: ${job}`),
        onError: (error) => log(error instanceof Error ? error.message : String(error)),
      });
      log(`Leaving: ${ending}`);
    });
}
