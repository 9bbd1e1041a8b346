import type { Access } from "../job/tools.ts";
import type { RepoState } from "../job/workspace.ts";

export type Effort = "low" | "medium" | "high" | "xhigh" | "max";

/** A named part of a prompt. Its text is data to the model, whoever wrote it. */
export interface Section {
  name: string;
  text: string;
}

/** Everything one agent call needs. It is stored, so a change of settings never alters a call midway. */
export interface CallSpec {
  role: string;
  /** `small`, `middle` or a model's id. The settings resolve it, and it is fixed from the first finished turn. */
  model: string;
  effort: Effort;
  /** The role's job, its inputs, what good work is and when to stop. */
  instructions: string;
  /** What the calls of a run have in common. It comes first, for the prompt cache. */
  shared: Section[];
  inputs: Section[];
  /** How many of the inputs the calls that start beside this one begin with too. */
  commonInputs?: number;
  /** The need's key of the one of those that goes first, and so puts what they share into the prompt cache. */
  follows?: string;
  /** The JSON Schema of the object that ends the call. */
  resultSchema: Record<string, unknown>;
  /** Null for a call with no tools. */
  workspace: { repos: RepoState[]; access: Access } | null;
}

export type CallFailure = "refusal" | "no-result" | "turn-limit" | "error";

/** A failed call does not stop a run. What needs a person, such as the budget, halts it instead. */
export type CallResult<T = unknown> = ({ result: T } | { failed: CallFailure }) & {
  /** The workspace as the call left it. */
  repos: RepoState[];
};
