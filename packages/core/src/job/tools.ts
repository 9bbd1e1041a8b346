import { z } from "zod";

/** What each tool takes. The model is shown these schemas and the runner checks against them. */
export const toolInputs = {
  read: z.object({ path: z.string(), offset: z.int().min(1).optional(), limit: z.int().min(1).optional() }),
  glob: z.object({ pattern: z.string() }),
  grep: z.object({ pattern: z.string(), glob: z.string().optional(), ignoreCase: z.boolean().optional() }),
  diff: z.object({ path: z.string().optional() }),
  write: z.object({ path: z.string(), content: z.string() }),
  edit: z.object({
    path: z.string(),
    oldText: z.string().min(1),
    newText: z.string(),
    replaceAll: z.boolean().optional(),
  }),
  run: z.object({ command: z.string(), timeoutSeconds: z.int().min(1).optional() }),
};
export type ToolName = keyof typeof toolInputs;

/** `run` may run commands, but whatever they change is thrown away. Both it and `write` need an approved plan. */
export const Access = z.enum(["read", "run", "write"]);
export type Access = z.infer<typeof Access>;

const reading: ToolName[] = ["read", "glob", "grep", "diff"];

export const toolsFor: Record<Access, ToolName[]> = {
  read: reading,
  run: [...reading, "run"],
  write: [...reading, "run", "write", "edit"],
};

/** As the model wrote it. A wrong name or input becomes an error that the model can correct. */
export const ToolCall = z.object({ id: z.string(), name: z.string(), input: z.unknown() });
export type ToolCall = z.infer<typeof ToolCall>;

export const ToolOutput = z.object({ id: z.string(), text: z.string(), isError: z.boolean() });
export type ToolOutput = z.infer<typeof ToolOutput>;
