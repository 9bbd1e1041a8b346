import type { MessagesRequest } from "./request.ts";

type Schema = Record<string, unknown>;

const unsupported = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "maxItems",
  "uniqueItems",
  "oneOf",
  "not",
];

function membersOf(value: unknown): Schema[] {
  return Object.values(value ?? {});
}

function flatten(schema: Schema): Schema[] {
  const { properties, $defs, anyOf, allOf, items } = schema;
  const children = [properties, $defs, anyOf, allOf, items ? [items] : []].flatMap(membersOf);
  return [schema, ...children.flatMap(flatten)];
}

function recurses(root: Schema, schema: Schema, followed: string[]): boolean {
  return flatten({ ...schema, $defs: undefined }).some(({ $ref }) => {
    if (typeof $ref !== "string") return false;
    if ($ref === "#" || followed.includes($ref)) return true;
    const target = (root.$defs as Record<string, Schema> | undefined)?.[$ref.replace("#/$defs/", "")];
    return target !== undefined && recurses(root, target, [...followed, $ref]);
  });
}

function optionalCount({ properties, required }: Schema): number {
  return membersOf(properties).length - membersOf(required).length;
}

/** Why the API would refuse the request's schemas. Strict tools and structured output take a subset. */
export function* schemaFaults({ tools, output_config }: MessagesRequest): Generator<string> {
  for (const { name, input_schema } of tools) {
    if (["oneOf", "allOf", "anyOf"].some((keyword) => keyword in input_schema)) {
      yield `tools.${name}: input_schema does not support oneOf, allOf or anyOf at the top level`;
    }
  }
  const roots: Schema[] = tools.filter(({ strict }) => strict).map(({ input_schema }) => input_schema);
  if (roots.length > 20) yield "at most 20 tools may be strict";
  if (output_config?.format) roots.push(output_config.format.schema);
  if (roots.some((root) => recurses(root, root, []))) yield "recursive schemas are not supported";

  const schemas = roots.flatMap(flatten);
  for (const schema of schemas) {
    const keyword = unsupported.find((name) => name in schema);
    if (keyword) yield `the schema keyword ${keyword} is not supported`;
    if (Number(schema.minItems) > 1) yield "minItems must be 0 or 1";
    if (schema.type === "object" && schema.additionalProperties !== false) {
      yield "objects must set additionalProperties to false";
    }
  }
  if (schemas.reduce((sum, schema) => sum + optionalCount(schema), 0) > 24) {
    yield "schemas may have at most 24 optional parameters";
  }
  if (schemas.filter(({ type, anyOf }) => Array.isArray(type) || anyOf).length > 16) {
    yield "schemas may have at most 16 parameters with union types";
  }
}
