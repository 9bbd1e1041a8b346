import type { Reservation } from "@sluice/core/budget/ledger";
import { isLive, isWorking } from "@sluice/core/flow/flow";
import type { Attempt, Model, ModelRequest } from "@sluice/model/model";
import { ledgerOf } from "@sluice/service/budget/ledgers";
import { callIdOf, calls } from "@sluice/service/call/calls";
import { executions } from "@sluice/service/execution/executions";
import { flowPartition, flows, revisionTopic } from "@sluice/service/flow/flows";
import type { CallVisit } from "./progress.ts";

/** A reply has nearly always begun to stream by then, however long it goes on. */
const headStartMs = 10_000;

/**
 * Streams one attempt, and aborts it at a cancel, at the deadline, or when the service stops.
 * It watches the flow's row, since stopping an execution does not reach a Lambda that is already running.
 */
export async function watchedAttempt(
  { service, execution }: CallVisit,
  model: Model,
  request: ModelRequest,
  deadlineMs: number,
): Promise<Attempt> {
  const over = new AbortController();
  async function isLeftBehind(): Promise<true | undefined> {
    // One failed read is no reason to throw a paid turn away.
    const flow = await service.records.get(flows, execution).catch(() => undefined);
    return flow && !isLive(flow, execution) ? true : undefined;
  }
  const watching = service.signals
    .waitFor(revisionTopic(execution.flowId), isLeftBehind, {
      timeoutMs: deadlineMs,
      signal: () => over.signal,
    })
    .finally(() => over.abort());
  try {
    return await model.attempt(request, over.signal);
  } finally {
    over.abort();
    await watching;
  }
}

/** Waits until the reservations that hold this call up are no longer as they were. */
export async function waitWhile(
  { service, execution }: CallVisit,
  isHeldUp: (reservations: Reservation[]) => boolean,
  timeoutMs: number,
): Promise<void> {
  async function isFree(): Promise<true | undefined> {
    const [flow, { reservations }] = await Promise.all([
      service.records.get(flows, execution),
      ledgerOf(service.records, execution.flowId),
    ]);
    const running = reservations.filter(({ expiresAt }) => expiresAt > service.now());
    return flow && isWorking(flow, execution) && isHeldUp(running) ? undefined : true;
  }
  await service.signals.waitFor(flowPartition(execution.flowId), isFree, { timeoutMs });
}

/** A prompt can be read from the cache only once a reply to it has begun, so calls that start together all miss. */
export async function letSiblingGoFirst({ service, execution, input }: CallVisit): Promise<void> {
  if (!input.follows) return;
  const parent = (await service.records.get(executions, execution))?.parent;
  const sibling = callIdOf({ flowId: execution.flowId, key: `${parent}/${input.follows}` });
  async function isOver(): Promise<true | undefined> {
    const [flow, call] = await Promise.all([
      service.records.get(flows, execution),
      service.records.get(calls, sibling),
    ]);
    return flow && isWorking(flow, execution) && !call?.transcript.length ? undefined : true;
  }
  await service.signals.waitFor(flowPartition(execution.flowId), isOver, { timeoutMs: headStartMs });
}
