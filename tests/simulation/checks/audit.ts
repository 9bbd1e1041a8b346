import { admin, request } from "../actors/request.ts";
import { valueIn } from "./commits.ts";

async function eventsOf(world, flowId) {
  const events = [];
  for (let after = "0"; ; ) {
    const { items, nextCursor } = await request(world, admin, "listEvents", { flowId, after });
    if (nextCursor === after) return events;
    events.push(...items);
    after = nextCursor;
  }
}

async function plansOf(world, { flowId, planVersion }) {
  const plans = [];
  for (let version = 1; version <= planVersion; version++) {
    plans.push((await request(world, admin, "getPlan", { flowId, version })).text);
  }
  return plans;
}

/** Through the API: whatever a caller was told had happened is there, and is there once. */
async function auditStory(world, { name, flowId, isTaskFlow, acknowledged, billed }) {
  const flow = await (isTaskFlow
    ? request(world, admin, "getTaskFlow", { flow_id: flowId })
    : request(world, admin, "getFlow", { flowId }));
  const events = await eventsOf(world, flowId);
  const plans = isTaskFlow ? [] : await plansOf(world, flow);
  const state = flow.state ?? flow.status;
  world.count(`ended: ${state}`);

  const once = (items, matches) => items.filter(matches).length === 1;
  const isKept = {
    cancelFlow: () => state === "cancelled",
    cancelTaskFlow: () => state === "cancelled",
    finishTaskFlow: () => state === "done",
    runTask: ({ input }) => once(flow.steps, ({ task }) => task === input.task),
    updateFlow: ({ input: { implementationPlan: text } }) => !text || once(plans, (plan) => plan === text),
    resumeFlow: ({ revision }) =>
      once(events, (event) => event.type === "resumed" && event.revision === revision),
    decideGate: ({ actor, input }) =>
      events.some(({ by, data }) => by.id === actor.id && data?.gateId === input.gateId),
  };
  for (const write of acknowledged) {
    const holds = write.revision <= flow.revision && (isKept[write.operation]?.(write) ?? true);
    world.require(
      holds,
      "durability",
      `${name} lost or doubled ${write.operation} at revision ${write.revision}`,
    );
  }

  const { usd, reservedUsd } = await request(world, admin, "getCost", { flowId });
  const shown = Math.round((usd + reservedUsd) * 1e6);
  world.require(
    shown >= billed.micros,
    "cap",
    `${name} shows $${usd}, and was billed $${billed.micros / 1e6}`,
  );
}

/** Once every flow has ended. */
export async function audit(world) {
  const begun = [...world.stories.values()].filter(({ flowId }) => flowId);
  for (const story of begun) await auditStory(world, story);

  for (const { flowId, key } of world.finishedJobs) {
    const job = valueIn(world.store.get({ partition: `flow/${flowId}`, sort: `job/${key}` }));
    world.require(job.result, "durability", `The result of ${key} is lost`);
  }

  const rows = world.store.rows();
  const leftOver = [
    ...rows.filter(({ partition }) => /^(places|queue)\//.test(partition)).map(({ partition }) => partition),
    ...rows
      .filter(({ sort }) => sort.startsWith("execution/"))
      .map(valueIn)
      .filter(({ ended, stopped }) => !ended && !stopped)
      .map(({ key }) => `execution ${key}`),
    ...world.backend.openMachines().map((name) => `machine ${name}`),
  ];
  world.require(
    leftOver.length === 0,
    "leftovers",
    `Every flow has ended, and these remain: ${leftOver.join(", ")}`,
  );
}
