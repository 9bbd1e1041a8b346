import { z } from "zod";

/** Compiling costs about as much as this many parses, which a start or a rare schema would never win back. */
const usesBeforeCompiling = 50;

const usage = new WeakMap<z.ZodType, { uses: number; schema: z.ZodType }>();

/** The schema, or once it is in frequent use its compiled twin, which gives the same results sooner. */
export function compiledIfBusy<Schema extends z.ZodType>(schema: Schema): Schema {
  const entry = usage.get(schema) ?? { uses: 0, schema };
  if (entry.uses === 0) usage.set(schema, entry);
  if (++entry.uses === usesBeforeCompiling) entry.schema = z.compile(schema);
  return entry.schema as Schema;
}
