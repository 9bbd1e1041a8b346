import { type OutputUnit, Validator } from "@cfworker/json-schema";

export type Checked = { result: unknown } | { problems: string };

const problemsShown = 20;

/** These only say that something inside failed, which another error names. */
const wrappers = ["properties", "additionalProperties", "items", "prefixItems", "$ref", "allOf"];

function choicesIn(schema: unknown): string[] {
  if (typeof schema !== "object" || schema === null) return [];
  return Object.entries(schema).flatMap(([keyword, value]) => [
    ...(keyword === "enum" || keyword === "const"
      ? [value].flat().filter((one) => typeof one === "string")
      : []),
    ...choicesIn(value),
  ]);
}

function pathOf({ instanceLocation }: OutputUnit): string[] {
  const steps = decodeURI(instanceLocation).split("/").slice(1);
  return ["result", ...steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"))];
}

/** Models sometimes return an enum's value in another letter case. That is not worth a turn. */
function forgiveCase(
  input: { result: unknown },
  choices: string[],
  errorsIn: () => OutputUnit[],
): OutputUnit[] {
  let errors = errorsIn();
  for (const error of errors.filter(({ keyword }) => keyword === "enum" || keyword === "const")) {
    const path = pathOf(error);
    const key = path.pop() ?? "";
    const parent = path.reduce(
      (value, step) => value[step] as typeof value,
      input as Record<string, unknown>,
    );
    const written = parent[key];
    if (typeof written !== "string") continue;
    for (const choice of choices.filter(
      (one) => one !== written && one.toLowerCase() === written.toLowerCase(),
    )) {
      const before = parent[key];
      parent[key] = choice;
      const after = errorsIn();
      if (after.length < errors.length) errors = after;
      else parent[key] = before;
    }
  }
  return errors;
}

function describe(errors: OutputUnit[]): string {
  // The validator also calls a declared property unexpected when its value is wrong.
  const isEcho = ({ instanceLocation }: OutputUnit): boolean =>
    errors.some(
      (other) => other.keyword !== "false" && `${other.instanceLocation}/`.startsWith(`${instanceLocation}/`),
    );
  const lines = errors
    .filter((error) => !wrappers.includes(error.keyword) && !(error.keyword === "false" && isEcho(error)))
    .slice(0, problemsShown)
    .map(
      (error) =>
        `- ${pathOf(error).join(".")}: ${error.keyword === "false" ? "Not allowed here." : error.error}`,
    );
  return `The result does not fit its schema. Correct it and submit the whole of it again.\n${lines.join("\n")}`;
}

/** Takes the result from the tool's input, also where the model left out the wrapper or wrote it as a string. */
function unwrap(input: unknown): unknown {
  const result = typeof input === "object" && input !== null && "result" in input ? input.result : input;
  if (typeof result !== "string") return structuredClone(result);
  try {
    return JSON.parse(result);
  } catch {
    return result;
  }
}

/** Checks what the model submitted. Throws if the schema itself is broken, as by a `$ref` to nowhere. */
export function checkResult(schema: Record<string, unknown>, submitted: unknown): Checked {
  const validator = new Validator(structuredClone(schema), "2020-12", false);
  const input = { result: unwrap(submitted) };
  const errors = forgiveCase(
    input,
    [...new Set(choicesIn(schema))],
    () => validator.validate(input.result).errors,
  );
  return errors.length === 0 ? input : { problems: describe(errors) };
}
