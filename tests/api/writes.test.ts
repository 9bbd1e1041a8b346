import { describe, expect, it } from "vitest";
import { allEvents, joinProject, startWorld } from "../support/world.ts";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

describe("a write", () => {
  it("that names an old revision is told the latest, and changes nothing", async () => {
    const { agent } = await startWorld();
    const { flowId, revision } = await agent.createFlow({ summary: "Round totals" });
    await agent.updateFlow({ flowId, agentSummary: "first", expectedRevision: revision });

    await expect(
      agent.updateFlow({ flowId, agentSummary: "second", expectedRevision: revision }),
    ).rejects.toMatchObject({
      code: "revision_conflict",
      details: { latestRevision: revision + 1 },
    });
    expect(await agent.getFlow({ flowId })).toMatchObject({ agentSummary: "first", revision: revision + 1 });
  });

  it("that names no revision gets one of its own, whoever else is writing", async () => {
    const { agent } = await startWorld();
    const { flowId } = await agent.createFlow({ summary: "Round totals" });
    const replies = await times(20, (index) => agent.updateFlow({ flowId, agentSummary: `writer ${index}` }));
    expect(new Set(replies.map(({ revision }) => revision)).size).toBe(20);
    expect((await allEvents(agent, flowId)).at(-1).revision).toBe(21);
  });

  it("with an idempotency key happens once, and always gets the first answer", async () => {
    const { agent } = await startWorld();
    const once = { idempotencyKey: "create-1" };
    const [first, ...repeats] = await times(5, () => agent.createFlow({ summary: "Round totals" }, once));
    await agent.updateFlow({ flowId: first.flowId, agentSummary: "since then" });

    for (const repeat of [...repeats, await agent.createFlow({ summary: "Round totals" }, once)]) {
      expect(repeat).toEqual(first);
    }
    expect((await agent.listFlows({})).items).toHaveLength(1);
    await expect(agent.createFlow({ summary: "Another" }, once)).rejects.toMatchObject({
      code: "idempotency_mismatch",
    });
  });

  it("outlives a restart, long text included", async () => {
    const { agent, backend } = await startWorld();
    const implementationPlan = "漢\\n\r\n".repeat(140_000);
    const { flowId } = await agent.createFlow({ summary: "Round totals" });
    await agent.updateFlow({ flowId, implementationPlan });
    await agent.updateFlow({ flowId, implementationPlan: "Shorter" });
    await backend.restart();
    expect((await agent.getPlan({ flowId, version: 1 })).text === implementationPlan).toBe(true);
  });
});

describe("flows", () => {
  it("are numbered, found by display id, and listed in pages", async () => {
    const { agent } = await startWorld();
    await times(7, (index) => agent.createFlow({ summary: `Flow ${index}` }));

    const first = await agent.listFlows({ limit: 4 });
    const second = await agent.listFlows({ limit: 4, cursor: first.nextCursor });
    const listed = [...first.items, ...second.items];
    expect(new Set(listed.map(({ displayId }) => displayId)).size).toBe(7);
    expect(second.nextCursor).toBeNull();

    const { flowId, displayId } = listed[2];
    expect(
      await agent.updateFlow({ flowId: displayId.toLowerCase(), currentState: "planning" }),
    ).toMatchObject({ flowId });
    expect((await agent.listFlows({ state: "planning" })).items).toMatchObject([{ flowId }]);
  });

  it("are unknown to another project", async () => {
    const { agent, backend } = await startWorld();
    const { flowId } = await agent.createFlow({ summary: "Round totals" });
    const stranger = (await joinProject(backend)).admin;
    await expect(stranger.getFlow({ flowId })).rejects.toMatchObject({ code: "not_found" });
    await expect(stranger.cancelFlow({ flowId })).rejects.toMatchObject({ code: "not_found" });
  });

  it("end a wait for events as soon as there is one", async () => {
    const { agent } = await startWorld();
    const { flowId, revision } = await agent.createFlow({ summary: "Round totals" });
    const waiting = agent.listEvents({ flowId, after: revision, wait: 25 });
    await agent.cancelFlow({ flowId });
    expect((await waiting).items).toMatchObject([{ type: "state_changed", data: { to: "cancelled" } }]);
  });
});
