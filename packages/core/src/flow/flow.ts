import { z } from "zod";
import { approvedHash } from "../change/approval.ts";
import { Change } from "../change/change.ts";
import { haltRun } from "../change/lifecycle.ts";
import { haltStep } from "../task-flow/failure.ts";
import { executionKey } from "../task-flow/step.ts";
import { isActive, stepAt, TaskFlow } from "../task-flow/task-flow.ts";
import type { ExecutionRef } from "../workflow/execution.ts";
import type { Halt } from "../workflow/halt.ts";
import type { Digest, Rule } from "./rule.ts";

// What the write path and the engine need to know of each kind of flow.

export const Flow = z.discriminatedUnion("kind", [Change, TaskFlow]);
export type Flow = z.infer<typeof Flow>;

type Place = Pick<ExecutionRef, "key" | "epoch">;

/** Whether a model turn or a job that is under way may still finish. */
export function isLive(flow: Flow, { key, epoch }: Place): boolean {
  return flow.epoch === epoch && (flow.kind === "change" || stepAt(flow, key) !== undefined);
}

/** Whether an execution may take another step. A halt lets live work finish, since it is paid for. */
export function isWorking(flow: Flow, place: Place): boolean {
  return isLive(flow, place) && !(flow.kind === "change" && flow.run?.halt);
}

export function hasEnded(flow: Flow): boolean {
  return flow.kind === "change" ? flow.state === "done" || flow.state === "cancelled" : !isActive(flow);
}

export function needsPerson(flow: Flow): boolean {
  return flow.kind === "change" && !hasEnded(flow) && Boolean(flow.gate ?? flow.run?.halt);
}

/** A flow at rest holds nothing that the project's other flows could use. */
export function isAtRest(flow: Flow): boolean {
  return flow.kind === "change" ? hasEnded(flow) || needsPerson(flow) : !flow.steps.some(executionKey);
}

export function haltFlow({ key }: Place, halt: Halt): Rule<Flow> {
  return (flow, context) =>
    flow.kind === "change" ? haltRun(halt)(flow, context) : haltStep(key, halt)(flow, context);
}

/** The id of the change whose approval this flow writes under: itself, or a task flow's parent. */
export function licensorOf(flow: Flow): string | null {
  return flow.kind === "change" ? flow.flowId : flow.changeId;
}

/** The hash of the approval under which a licensor lets code be written now, if there is one. */
export function licenceToWrite(licensor: Flow | undefined, digest: Digest): string | null {
  return licensor?.kind === "change" ? approvedHash(licensor, digest) : null;
}
