import { SluiceError } from "@sluice/core/error";
import type { Command } from "commander";
import { flowArgument } from "../arguments.ts";
import type { Cli } from "../cli.ts";
import { findAnyFlow, idsOf } from "../connection/find-flow.ts";
import { colouredPatches, patchesOf, verificationOf, workOf } from "../patch/diff.ts";

interface Options {
  only?: string;
  setAside?: boolean;
}

export function define(command: Command, cli: Cli): void {
  command
    .argument(...flowArgument)
    .option("--only <name>", "of two repositories, the one with this name")
    .option("--set-aside", "the patch that was set aside at the escalation gate")
    .action(async (given: string | undefined, { only, setAside }: Options) => {
      const { client } = await cli.connect();
      const flow = await findAnyFlow(client, given, cli.dataFolder);
      const work = workOf(flow, setAside);
      const chosen = work.filter(({ base }) => !only || base.name.toLowerCase() === only.toLowerCase());
      if (chosen.length === 0) {
        throw new SluiceError(
          "invalid_input",
          `--only takes ${work.map(({ base }) => base.name).join(" or ")}.`,
        );
      }
      const patches = await patchesOf(client, chosen);

      if (cli.json) {
        const repos = patches.map(({ bytes, ...patch }) => ({ ...patch, patch: bytes.toString() }));
        cli.print({ flowId: idsOf(flow).flowId, verification: verificationOf(flow, setAside), repos }, "");
      } else if (process.stdout.isTTY) {
        cli.say(colouredPatches(patches));
      } else {
        // Byte for byte, for `git apply`.
        for (const { repo, bytes } of patches) {
          if (patches.length > 1) process.stdout.write(`# ${repo}\n`);
          process.stdout.write(bytes);
        }
      }
    });
}
