import { systemIn } from "@sluice/core/access/actor";
import { progress } from "@sluice/core/flow/event";
import { accept } from "@sluice/core/flow/rule";
import { dequeue } from "@sluice/core/queue/queue";
import { flows } from "../flow/flows.ts";
import { applyRule } from "../flow/write.ts";
import type { Service } from "../service.ts";
import { settingsOf } from "../settings/settings.ts";
import { places, placesIn, queueOf, removeTicket, tickets } from "./places.ts";

function admitFirst(service: Service, project: string): Promise<boolean> {
  return service.transact({ project, subject: queueOf(project) }, async (transaction) => {
    const { limits } = await settingsOf(service, project);
    const now = await placesIn(transaction, project);
    if (now.working >= limits.concurrentRuns) return false;
    const [first] = await service.records.list(tickets, queueOf(project), { limit: 1 });
    const flow = first && (await transaction.get(flows, first));
    if (!flow) return false;

    transaction.put(places, { ...now, working: now.working + 1, waiting: now.waiting - 1 });
    await removeTicket(transaction, first);
    const admitted = dequeue(accept(flow, [progress("Left the queue")]));
    await applyRule(service, transaction, { flow, actor: systemIn(project) }, () => admitted);
    return true;
  });
}

/** Gives a project's free places to the runs that have waited longest. */
export async function admitRuns(service: Service, project: string): Promise<void> {
  while (await admitFirst(service, project));
}
