import type { Change, ChangeState } from "@sluice/core/change/change";
import { flowLists, flows } from "../flow/flows.ts";
import type { Service } from "../service.ts";

/** Newest first within each state. The index may lag, so these are candidates. */
export async function changesIn(
  service: Service,
  project: string,
  states: ChangeState[],
  limit?: number,
): Promise<Change[]> {
  const range = { descending: true, ...(limit && { limit }) };
  const lists = states.map((state) =>
    service.records.listIndex(flows, "status", flowLists.inState(project, "change", state), range),
  );
  return (await Promise.all(lists)).flat().filter((flow) => flow.kind === "change");
}
