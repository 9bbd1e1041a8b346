import type { Leg } from "@sluice/core/ports/machines";
import { ExecutionRef, refOf } from "@sluice/core/workflow/execution";
import { flowPartition } from "@sluice/service/flow/flows";
import type { Records } from "@sluice/service/record/records";
import type { Table } from "@sluice/service/record/table";
import { z } from "zod";

const Restart = ExecutionRef.extend({
  leg: z.int(),
  /** The execution's `moves` when the last leg closed. */
  moves: z.int(),
  /** How many legs in a row have closed there. */
  stalls: z.int(),
});

/** Only an execution that is past its first leg has a row. */
export const restarts: Table<z.infer<typeof Restart>, ExecutionRef> = {
  schema: Restart,
  key: ({ flowId, key, epoch }) => ({ partition: flowPartition(flowId), sort: `restart/${epoch}/${key}` }),
};

export async function currentLeg(records: Records, ref: ExecutionRef): Promise<Leg> {
  return { execution: refOf(ref), leg: (await records.get(restarts, ref))?.leg ?? 0 };
}
