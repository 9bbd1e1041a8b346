import { z } from "zod";
import { Who } from "../access/actor.ts";

export const NewEvent = z.object({
  type: z.string(),
  /** One line for a person. */
  text: z.string(),
  data: z.record(z.string(), z.unknown()).optional(),
});
export type NewEvent = z.infer<typeof NewEvent>;

export const FlowEvent = NewEvent.extend({ revision: z.int(), at: z.iso.datetime(), by: Who });
export type FlowEvent = z.infer<typeof FlowEvent>;

/** A progress line holds fixed text and counts only: never a request, a path or a model's words. */
export function progress(line: string): NewEvent {
  return { type: "progress", text: line };
}
