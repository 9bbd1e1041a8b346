import { expect, it } from "vitest";
import { allEvents } from "../support/world.ts";
import { flowWorld, handleOn } from "./support.ts";

const times = (count, work) => Promise.allSettled(Array.from({ length: count }, (_, index) => work(index)));
const acknowledged = (outcomes) => outcomes.flatMap(({ value }) => value ?? []);
const refusedWith = (outcomes) =>
  outcomes.flatMap(({ reason }) => (reason ? (reason.details.failures?.[0].code ?? reason.code) : []));

it("keeps every change that fifty writers were told of, and holds the ceiling on steps exactly", async () => {
  const { flow, agent } = await flowWorld({ settings: { taskFlows: { maxSteps: 40 } } });
  const outcomes = await times(50, async (writer) => {
    const added = await flow.run(`Task ${writer}`);
    const resumed = await flow.resume(added, `Result ${writer}`, { token_usage: { input_tokens: 1 } });
    return { writer, step_id: added.step_id, revisions: [added.revision, resumed.revision] };
  });
  expect(refusedWith(outcomes)).toEqual(Array(10).fill("too_many_steps"));

  const view = await flow.summary();
  expect([view.revision, view.steps.length, view.budget.tokens_used]).toEqual([81, 40, 40]);
  expect(new Set(acknowledged(outcomes).flatMap(({ revisions }) => revisions)).size).toBe(80);
  for (const { writer, step_id } of acknowledged(outcomes)) {
    expect(view.steps).toContainEqual(
      expect.objectContaining({ step_id, task: `Task ${writer}`, status: "done" }),
    );
    expect(view.results).toContainEqual(expect.objectContaining({ step_id, result: `Result ${writer}` }));
  }
  expect(await allEvents(agent, view.id)).toHaveLength(81);
});

it("holds the ceiling on flows exactly under fifty creates, and makes one flow of one name", async () => {
  const { agent, flow } = await flowWorld();
  const same = await times(8, () => handleOn(agent, "same").create());
  expect(new Set(acknowledged(same).map(({ id }) => id)).size).toBe(1);
  expect(refusedWith(same)).toEqual([]);

  const outcomes = await times(50, (writer) => handleOn(agent, `flow-${writer}`).create());
  expect(refusedWith(outcomes)).toEqual(Array(32).fill("too_many_flows"));
  expect((await agent.listTaskFlows({ scope: "space" })).items).toHaveLength(20);
  await flow.finish();
  expect(acknowledged(await times(4, (writer) => handleOn(agent, `late-${writer}`).create()))).toHaveLength(
    1,
  );
});

it("has one winner among eight claims, and among eight writers at one revision", async () => {
  const { flow } = await flowWorld();
  await flow.run("Only");
  const claims = acknowledged(await times(8, () => flow.claim()));
  expect(claims.map(({ dispatched }) => dispatched.length).sort()).toEqual([0, 0, 0, 0, 0, 0, 0, 1]);

  const guarded = await times(8, () => flow.run("Guarded", { expected_revision: 3 }));
  expect(refusedWith(guarded)).toEqual(Array(7).fill("revision_conflict"));
  expect(guarded.find(({ reason }) => reason).reason.details.latestRevision).toBe(4);
});

it("adds one step for a request that is sent twice under one idempotency key", async () => {
  const { agent, flow } = await flowWorld();
  const sent = await times(2, () =>
    agent.runTask({ flow_id: "job", task: "Once" }, { idempotencyKey: "key" }),
  );
  expect(sent[1].value).toEqual(sent[0].value);
  expect((await flow.summary()).steps).toHaveLength(1);
});
