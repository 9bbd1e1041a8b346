import { stripVTControlCharacters } from "node:util";
import type { ChangeView } from "@sluice/core/change/view";
import type { NewRun } from "@sluice/core/pipeline/start";
import type { Cli } from "../cli.ts";
import { openSession } from "../follow/session.ts";
import { repositoriesAt, startRun } from "../follow/start-run.ts";

/** `sluice run --detach` on an agent's behalf. What it would have said at a terminal is returned as notes. */
export async function runHere(
  cli: Cli,
  options: { sandbox: boolean },
  input: Omit<NewRun, "repos">,
): Promise<{ flow: ChangeView; notes: string[]; url: string }> {
  const notes: string[] = [];
  const note = (text: string): void => void notes.push(stripVTControlCharacters(text));
  const roots = await repositoriesAt(["."]);
  const session = await openSession({ ...cli, interactive: false, note }, options);
  if (session.owner) await session.equip();
  const flow = await startRun({ ...session, owner: null }, roots, input);
  return { flow, notes, url: session.client.url };
}
