import { SluiceError } from "@sluice/core/error";
import type { Command } from "commander";
import type { Cli } from "../cli.ts";
import { table } from "../terminal/format.ts";

/** A script that could loosen any of the others could then pass its own gates, or open the sandbox. */
const openToScripts = new Set(["models", "limits"]);

export function define(command: Command, cli: Cli): void {
  function print(settings: unknown, key: string | undefined): void {
    const path = key?.split(".") ?? [];
    const value = path.reduce(childOf, settings);
    cli.print(value ?? null, table(rowsOf(value ?? null, path)));
  }

  command
    .command("show", { isDefault: true })
    .alias("get")
    .description("Print the settings, defaults included")
    .argument("[key]", "only this one, such as models.middle")
    .action(async (key: string | undefined) => {
      const settings = await (await cli.connect()).client.getSettings({});
      if (key && key.split(".").reduce(childOf, settings) === undefined) {
        throw new SluiceError("invalid_input", `There is no setting ${key}. \`sluice settings\` lists them.`);
      }
      print(settings, key);
    });

  command
    .command("set")
    .description("Change one setting")
    .argument("<key>", "such as limits.monthlyUsd")
    .argument("<value>", "JSON or plain text; null restores the default")
    .action(async (key: string, text: string) => {
      if (!openToScripts.has(key.split(".")[0] ?? "") && !process.stdin.isTTY) {
        throw new SluiceError(
          "human_required",
          `Only a person changes ${key}: run this at a terminal, or use the console.`,
        );
      }
      const { client, owner } = await cli.connect();
      const patch = key.split(".").reduceRight((inner, name) => ({ [name]: inner }), valueFrom(text));
      print(await (owner ?? client).updateSettings(patch as Record<string, unknown>), key);
    });
}

function isGroup(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function childOf(value: unknown, name: string): unknown {
  return isGroup(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

function rowsOf(value: unknown, path: string[]): string[][] {
  const children = isGroup(value) ? Object.entries(value) : [];
  if (children.length === 0) return [[path.join("."), JSON.stringify(value)]];
  return children.flatMap(([name, child]) => rowsOf(child, [...path, name]));
}

function valueFrom(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
