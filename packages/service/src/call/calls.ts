import { Usage } from "@sluice/core/budget/usage";
import { Transcript } from "@sluice/core/call/transcript";
import { z } from "zod";
import { flowPartition } from "../flow/flows.ts";
import { sortable, type Table } from "../record/table.ts";
import { digest } from "../record/values.ts";

/** An agent call's finished turns. Its spec and its result are with its execution, which has the same key. */
const Call = z.object({
  flowId: z.string(),
  callId: z.string(),
  key: z.string(),
  role: z.string(),
  model: z.string(),
  startedAt: z.number(),
  transcript: Transcript,
  usage: Usage,
  micros: z.int(),
});
export type Call = z.infer<typeof Call>;
type CallId = Pick<Call, "flowId" | "callId">;

export function callIdOf({ flowId, key }: { flowId: string; key: string }): CallId {
  return { flowId, callId: `call_${digest(key).slice(0, 20)}` };
}

export const callList = (flowId: string): string => `calls/${flowId}`;
export const placeInList = ({ startedAt, callId }: Call): string => `${sortable(startedAt)}/${callId}`;

export const calls: Table<Call, CallId> = {
  schema: Call,
  key: ({ flowId, callId }) => ({ partition: flowPartition(flowId), sort: `call/${callId}` }),
  indexes: (call) => ({ all: { partition: callList(call.flowId), sort: placeInList(call) } }),
};
