import type { RepoState } from "@sluice/core/job/workspace";
import { policies } from "@sluice/core/pipeline/policy";
import { failedCallLine } from "@sluice/core/pipeline/progress";
import type { RoleName } from "@sluice/core/pipeline/role-name";
import { countCalls } from "@sluice/core/pipeline/run-rules";
import type { CallResult, CallSpec } from "@sluice/core/workflow/call";
import { amongSiblings } from "@sluice/model/prompt/siblings";
import { type CallContext, callSpec, type Inputs, resultOf } from "@sluice/model/roles/call-spec";
import type { RoleResult } from "@sluice/model/roles/roles";
import { call } from "../engine/need.ts";
import { Halting, type PipelineVisit, type Tally } from "./visit.ts";

export interface Asking<Name extends RoleName> {
  key: string;
  role: Name;
  inputs: Inputs;
  /** Where they are not as the phase found them. */
  repos?: RepoState[];
}

export interface Reply<Name extends RoleName> {
  /** Null when the call failed. That is logged, and the run goes on. */
  result: RoleResult<Name> | null;
  repos: RepoState[];
}

export function specFor<Input, Memory>(
  visit: PipelineVisit<Input, Memory>,
  context: CallContext,
  { role, inputs, repos = context.repos }: Omit<Asking<RoleName>, "key">,
): CallSpec {
  const spec = callSpec(role, inputs, { ...context, repos });
  return { ...spec, effort: visit.settings.models.efforts[role] ?? spec.effort };
}

export function replyOf<Input, Memory extends Tally, Name extends RoleName>(
  visit: PipelineVisit<Input, Memory>,
  role: Name,
  ended: CallResult,
): Reply<Name> {
  const result = resultOf(role, ended);
  visit.remember({ calls: visit.memory.calls + 1 } as Partial<Memory>);
  visit.apply(countCalls(1));
  if (result === null) visit.log(failedCallLine(role));
  return { result, repos: ended.repos };
}

/** Makes calls side by side, and gives back what was asked with each reply. */
export async function askAll<Input extends CallContext, Memory extends Tally, Asked extends Asking<RoleName>>(
  visit: PipelineVisit<Input, Memory>,
  askings: Asked[],
): Promise<(Omit<Asked, "repos"> & Reply<Asked["role"]>)[]> {
  const caps: Record<string, number> = policies[visit.input.tier].callCap;
  const cap = caps[visit.execution.graph] ?? Number.POSITIVE_INFINITY;
  if (visit.memory.calls + askings.length > cap) {
    throw new Halting({ haltedBy: "call-ceiling", reason: `the phase would pass its ${cap} calls` });
  }
  const siblings = askings.map((asking) => ({
    key: visit.keyFor(asking.key),
    spec: specFor(visit, visit.input, asking),
  }));
  const ended = await visit.all(
    siblings.map((one) => call(one.key, amongSiblings(one, siblings, visit.settings.models))),
  );
  return askings.map((asking, index) => ({
    ...asking,
    ...replyOf<Input, Memory, Asked["role"]>(visit, asking.role, ended[index] as CallResult),
  }));
}

export async function ask<Input extends CallContext, Memory extends Tally, Name extends RoleName>(
  visit: PipelineVisit<Input, Memory>,
  asking: Asking<Name>,
): Promise<RoleResult<Name> | null> {
  const [reply] = await askAll(visit, [asking]);
  return reply?.result ?? null;
}
