import type { Flow } from "@sluice/core/flow/flow";
import type { Outcome } from "@sluice/core/flow/rule";
import { dequeue, enqueue, ticketOf, wantsPlace } from "@sluice/core/queue/queue";
import { z } from "zod";
import { sortable, type Table } from "../record/table.ts";
import type { Transaction } from "../record/transaction.ts";

/** Every change to a project's queue writes this row, so a commit that read it saw the queue as it is. */
const Places = z.object({ project: z.string(), working: z.int(), waiting: z.int(), issued: z.int() });
type Places = z.infer<typeof Places>;

export const places: Table<Places, { project: string }> = {
  schema: Places,
  key: ({ project }) => ({ partition: `project/${project}`, sort: "places" }),
};

const Ticket = z.object({ project: z.string(), ticket: z.int(), flowId: z.string() });
type Ticket = z.infer<typeof Ticket>;

export const queueOf = (project: string): string => `queue/${project}`;

export const tickets: Table<Ticket, Omit<Ticket, "flowId">> = {
  schema: Ticket,
  key: ({ project, ticket }) => ({ partition: queueOf(project), sort: sortable(ticket) }),
};

export async function placesIn(transaction: Transaction, project: string): Promise<Places> {
  return (await transaction.get(places, { project })) ?? { project, working: 0, waiting: 0, issued: 0 };
}

export async function removeTicket(transaction: Transaction, id: Omit<Ticket, "flowId">): Promise<void> {
  if (await transaction.get(tickets, id)) transaction.delete(tickets, id);
}

async function arrive<State extends Flow>(
  transaction: Transaction,
  outcome: Outcome<State>,
  limit: number,
): Promise<Outcome<State>> {
  const { project, flowId } = outcome.state;
  const now = await placesIn(transaction, project);
  if (now.waiting === 0 && now.working < limit) {
    transaction.put(places, { ...now, working: now.working + 1 });
    return outcome;
  }
  const ticket = now.issued + 1;
  transaction.put(places, { ...now, waiting: now.waiting + 1, issued: ticket });
  transaction.put(tickets, { project, ticket, flowId });
  return enqueue(outcome, ticket, now.waiting);
}

async function leave<State extends Flow>(
  transaction: Transaction,
  outcome: Outcome<State>,
  ticket: number | undefined,
): Promise<Outcome<State>> {
  const { project } = outcome.state;
  const now = await placesIn(transaction, project);
  if (ticket === undefined) {
    transaction.put(places, { ...now, working: now.working - 1 });
    if (now.waiting > 0) transaction.emit({ kind: "admit", project });
    return outcome;
  }
  transaction.put(places, { ...now, waiting: now.waiting - 1 });
  await removeTicket(transaction, { project, ticket });
  return dequeue(outcome);
}

/** Takes or gives up a place in the same commit as the change that calls for it, so that none can leak. */
export async function keepPlaces<State extends Flow>(
  transaction: Transaction,
  before: Flow | undefined,
  outcome: Outcome<State>,
  limit: number,
): Promise<Outcome<State>> {
  if (wantsPlace(before) === wantsPlace(outcome.state)) return outcome;
  return wantsPlace(before)
    ? leave(transaction, outcome, ticketOf(before))
    : arrive(transaction, outcome, limit);
}
