import { ChangeState } from "@sluice/core/change/change";
import type { ChangeHeader } from "@sluice/core/change/view";
import { type Command, Option } from "commander";
import { wholeNumber } from "../arguments.ts";
import type { Cli } from "../cli.ts";
import { ago, table } from "../terminal/format.ts";
import { style } from "../terminal/text.ts";
import { statusOf } from "../views/status.ts";

interface Options {
  state?: ChangeState;
  waiting?: boolean;
  limit: number;
  cursor?: string;
}

export function define(command: Command, cli: Cli): void {
  command
    .addOption(new Option("--state <state>", "only those in this state").choices(ChangeState.options))
    .addOption(new Option("--waiting", "only those that wait for a person").conflicts("state"))
    .option("--limit <n>", "how many to show", wholeNumber(1, 200), 20)
    .option("--cursor <cursor>", "go on from an earlier page")
    .action(async ({ state, waiting, limit, cursor }: Options) => {
      const { client } = await cli.connect();
      const page = await (waiting
        ? client.listInbox({ limit, cursor })
        : client.listFlows({ state, limit, cursor }));
      const none = state || waiting ? "None." : 'Nothing yet. Start with `sluice run "what you want"`.';
      cli.print(page, page.items.length > 0 ? table(page.items.map(row)) : none);
      if (page.nextCursor && !cli.json) cli.note(style("dim", `For more, add --cursor ${page.nextCursor}`));
    });
}

function row(flow: ChangeHeader): string[] {
  return [style("bold", flow.displayId), statusOf(flow), style("dim", ago(flow.updatedAt)), flow.summary];
}
