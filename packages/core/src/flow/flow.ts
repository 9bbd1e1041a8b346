import { z } from "zod";
import { approvedHash } from "../change/approval.ts";
import { Change } from "../change/change.ts";
import { haltRun } from "../change/lifecycle.ts";
import type { ExecutionRef } from "../workflow/execution.ts";
import type { Halt } from "../workflow/halt.ts";
import type { Digest, Rule } from "./rule.ts";

// What the write path and the engine need to know of each kind of flow.

export const Flow = z.discriminatedUnion("kind", [Change]);
export type Flow = z.infer<typeof Flow>;

type Place = Pick<ExecutionRef, "key" | "epoch">;

/** Whether a model turn or a job that is under way may still finish. */
export function isLive(flow: Flow, { epoch }: Place): boolean {
  return flow.epoch === epoch;
}

/** Whether an execution may take another step. A halt lets live work finish, since it is paid for. */
export function isWorking(flow: Flow, place: Place): boolean {
  return isLive(flow, place) && !flow.run?.halt;
}

export function hasEnded(flow: Flow): boolean {
  return flow.state === "done" || flow.state === "cancelled";
}

export function needsPerson(flow: Flow): boolean {
  return !hasEnded(flow) && Boolean(flow.gate ?? flow.run?.halt);
}

/** A flow at rest holds nothing that the project's other flows could use. */
export function isAtRest(flow: Flow): boolean {
  return hasEnded(flow) || needsPerson(flow);
}

export function haltFlow(_place: Place, halt: Halt): Rule<Flow> {
  return haltRun(halt);
}

/** The hash of the approval under which this flow may write code now, if there is one. */
export function licenceToWrite(flow: Flow, digest: Digest): string | null {
  return approvedHash(flow, digest);
}
