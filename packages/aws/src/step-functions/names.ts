import { hash } from "node:crypto";
import type { Leg } from "@sluice/core/ports/machines";

const maxNameLength = 80;

export const timerMachine = "timer";

/** Names the flow and the end of the key, for whoever reads the AWS console. The hash keeps it unique. */
export function legName({ execution: { flowId, key, epoch }, leg }: Leg): string {
  const unique = `_${epoch}-${leg}_${hash("sha256", `${flowId}/${key}`).slice(0, 12)}`;
  const place = key.replace(/[^A-Za-z0-9]+/g, "-");
  const room = maxNameLength - flowId.length - unique.length - 1;
  return `${flowId}_${place.slice(-room)}${unique}`;
}

/** An execution's ARN has another form than its machine's. It works on a prefix too. */
export function executionsOf(machineArn: string): string {
  return machineArn.replace(":stateMachine:", ":execution:");
}
