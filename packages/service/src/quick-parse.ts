import { z } from "zod";

/** Compiling costs about as much as this many parses, which a start or a rare schema would never win back. */
const usesBeforeCompiling = 50;

const usage = new WeakMap<z.ZodType, { uses: number; compiled?: z.ZodType }>();

/** As `safeParse`, but a schema is interpreted until it is in frequent use, and compiled from then on. */
export function quickParse<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.ZodSafeParseResult<z.output<Schema>> {
  const entry = usage.get(schema) ?? { uses: 0 };
  if (entry.uses === 0) usage.set(schema, entry);
  if (++entry.uses === usesBeforeCompiling) entry.compiled = z.compile(schema);
  const compiled = entry.compiled as Schema | undefined;
  return (compiled ?? schema).safeParse(input, { reportInput: true, jitless: !compiled });
}
