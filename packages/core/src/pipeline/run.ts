import { z } from "zod";
import { Base } from "../job/workspace.ts";
import { Halt } from "../workflow/halt.ts";

/** The part of a change that only the pipeline's flows have. */
export const Run = z.object({
  /** The graph that drives the change. Its name is also the key of the topmost execution. */
  graph: z.string(),
  repos: z.array(Base),
  halt: Halt.nullable(),
  /** Its number in the project's queue, while it waits for a place. */
  ticket: z.int().optional(),
});
export type Run = z.infer<typeof Run>;

export const RunView = z.object({ repos: z.array(Base), halt: Halt.nullable() });
export type RunView = z.infer<typeof RunView>;
