const scalars = [
  "a-sample",
  "A_SAMPLE",
  "abcd",
  "a@example.com",
  "owner/name",
  "https://example.com/owner/name/pull/1",
  "a".repeat(64),
  "a".repeat(40),
  1,
  1000,
  false,
  {},
];

/**
 * A small value that fits a zod schema: its required fields, and any field that `known` names.
 * `known` maps a field's name to a function that makes something real for it.
 */
export async function sampleOf(schema, known) {
  const { def } = schema;
  switch (def.type) {
    case "object":
      return fieldsOf(def.shape, known);
    case "array":
      return [await sampleOf(def.element, known)];
    case "union":
      return sampleOf(def.options[0], known);
    case "enum":
      return schema.options[0];
    case "literal":
      return def.values[0];
    case "pipe":
      return sampleOf(def.in.def.type === "transform" ? def.out : def.in, known);
    default:
      return def.innerType
        ? sampleOf(def.innerType, known)
        : scalars.find((value) => schema.safeParse(value).success);
  }
}

async function fieldsOf(shape, known) {
  const fields = {};
  for (const [name, field] of Object.entries(shape)) {
    const real = await known[name]?.();
    if (real !== undefined && field.safeParse(real).success) fields[name] = real;
    else if (!field.safeParse(undefined).success) fields[name] = await sampleOf(field, known);
  }
  return fields;
}
