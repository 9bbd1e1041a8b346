import type { Actor } from "@sluice/core/access/actor";
import type { Flow } from "@sluice/core/flow/flow";
import type { OutputOf, ParsedInputOf } from "@sluice/core/operations/operations";
import { flowLists, flows } from "../flow/flows.ts";
import { pageOfFlows } from "../flow/list.ts";
import { defaultPageSize } from "../operation/handler.ts";
import { pageOf } from "../paging.ts";
import type { Service } from "../service.ts";
import { namePrefix, names, spaceOf } from "./spaces.ts";
import { taskFlowHeader } from "./view.ts";

type Query = ParsedInputOf<"listTaskFlows">;

interface Found {
  flows: (Flow | undefined)[];
  nextCursor: string | null;
}

async function inSpace(
  service: Service,
  actor: Actor,
  { session, cursor, limit = defaultPageSize }: Query,
): Promise<Found> {
  const range = { prefix: namePrefix, limit: limit + 1, ...(cursor && { after: namePrefix + cursor }) };
  const found = await service.records.list(names, spaceOf(actor, session), range);
  const { page, nextCursor } = pageOf(found, limit, ({ name }) => name);
  return { flows: await Promise.all(page.map((named) => service.records.get(flows, named))), nextCursor };
}

function inProject(service: Service, { project }: Actor, query: Query): Promise<Found> {
  return query.status
    ? pageOfFlows(service, "status", flowLists.inState(project, "task-flow", query.status), query)
    : pageOfFlows(service, "all", flowLists.all(project, "task-flow"), query);
}

export async function listTaskFlows(
  service: Service,
  actor: Actor,
  query: Query,
): Promise<OutputOf<"listTaskFlows">> {
  const scope = query.scope ?? (query.session === undefined ? "project" : "space");
  const list = scope === "space" ? inSpace : inProject;
  const { flows: found, nextCursor } = await list(service, actor, query);
  const items = found
    .filter((flow) => flow?.kind === "task-flow")
    .filter(({ state }) => !query.status || state === query.status)
    .map((flow) => taskFlowHeader(flow, service.now()));
  return { items, nextCursor };
}
