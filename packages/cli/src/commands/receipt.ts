import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { Command } from "commander";
import { flowArgument } from "../arguments.ts";
import type { Cli } from "../cli.ts";
import { findFlow } from "../connection/find-flow.ts";
import { statementView } from "../receipt/view.ts";
import { good, paragraphs, warning } from "../terminal/prose.ts";
import { oneLine } from "../terminal/text.ts";

export function define(command: Command, cli: Cli): void {
  command
    .argument(...flowArgument)
    .option("--out <file>", "write the receipt there, and show what it says (default: print it)")
    .option("--key-out <file>", "also write the public key that checks it")
    .action(async (given: string | undefined, { out, keyOut }: { out?: string; keyOut?: string }) => {
      const { client } = await cli.connect();
      const { flowId } = await findFlow(client, given, cli.dataFolder);
      const signed = await client.getReceipt({ flowId });
      const { receipt, statement, publicKey } = signed;
      if (out) await writeFile(out, receipt);
      if (keyOut) await writeFile(keyOut, publicKey);

      cli.print(signed, out ? paragraphs(statementView(statement), good(`Wrote ${resolve(out)}.`)) : receipt);
      for (const { name, obstacle } of statement.repos) {
        if (obstacle) cli.note(warning(oneLine(`No commit of ${name} can match this receipt. ${obstacle}`)));
      }
    });
}
