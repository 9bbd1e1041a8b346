import { type OperationName, type OutputOf, operations } from "@sluice/core/operations/operations";
import { parseInput } from "@sluice/service/operation/parse-input";
import type { Link } from "./tool.ts";

export type Given = Record<string, unknown>;

const ownParameters = ["action", "budget_action", "file_hashes"];

/** Calls an action's operation with those of the tool's parameters that it takes, and warns of the rest. */
export async function act<Name extends OperationName>(
  { call }: Link,
  name: Name,
  given: Given,
): Promise<OutputOf<Name>> {
  const { input } = operations[name];
  const { flow_id, session, file_hashes } = given;
  if (file_hashes && flow_id && !("file_hashes" in input.shape)) {
    await call(
      "reportTaskFlowFiles",
      parseInput(operations.reportTaskFlowFiles.input, { flow_id, session, file_hashes }),
    );
  }
  const taken = Object.entries(given).filter(([field]) => field in input.shape);
  const output: object = await call(name, parseInput(input, Object.fromEntries(taken)) as never);
  const unused = Object.keys(given).filter(
    (field) => given[field] !== undefined && !(field in input.shape) && !ownParameters.includes(field),
  );
  if (unused.length === 0 || !("warnings" in output)) return output as OutputOf<Name>;
  const warnings = [output.warnings, `${given.action} does not use ${unused.join(", ")}.`].flat();
  return { ...output, warnings } as OutputOf<Name>;
}
