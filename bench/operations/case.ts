import type { InputOf, OperationName, OutputOf } from "@sluice/core/operations/operations";
import type { Project } from "../shipped/project.ts";

export interface Case<Name extends OperationName> {
  /** By default the agent calls. */
  asPerson?: true;
  /** Prepares one call. It is not timed. */
  input(project: Project): InputOf<Name> | Promise<InputOf<Name>>;
  /** The MCP tool that does the same, with any arguments that it needs besides the input. */
  tool?: [name: string, more?: object];
  /** Keeps the project at its size, and at rest. `output` is a REST reply; after a tool there is none. */
  after?(project: Project, input: InputOf<Name>, output?: OutputOf<Name>): Promise<unknown>;
}

/** A string is the reason why an operation is not timed. */
export type Cases = { [Name in OperationName]: Case<Name> | string };

/** Something that calls use up: it serves `uses` of them, and is then made again. */
export function renewed<Made>(
  uses: number,
  make: (project: Project) => Promise<Made>,
): (project: Project) => Promise<{ made: Made; use: number }> {
  const held = new Map<Project, { made: Made; use: number }>();
  return async (project) => {
    const last = held.get(project);
    const next =
      last && last.use + 1 < uses ? { ...last, use: last.use + 1 } : { made: await make(project), use: 0 };
    held.set(project, next);
    return next;
  };
}
