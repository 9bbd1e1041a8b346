import { z } from "zod";
import type { Actor } from "../access/actor.ts";

export const localRunnerId = "local-runner";

/** The runner that saw a command run, and whose machine that was. */
export const Witness = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(["service", "team", "requester"]),
});
export type Witness = z.infer<typeof Witness>;

export function witnessOf(runner: Actor): Witness | undefined {
  if (runner.kind !== "runner") return undefined;
  const { id, name, flowId, requester } = runner;
  if (requester) return { id, name, kind: "requester" };
  // An admin's token is always for the whole project.
  return { id, name, kind: flowId !== null || id === localRunnerId ? "service" : "team" };
}
