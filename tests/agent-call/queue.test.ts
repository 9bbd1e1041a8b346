import { describe, expect, it, vi } from "vitest";
import { allEvents, answer } from "../support/world.ts";
import { callingWorld, result } from "./support.ts";

/** A project with one place, whose model answers a run only when the test lets it. */
async function onePlace() {
  const asked = [];
  function script({ sections }) {
    const { promise, resolve } = Promise.withResolvers();
    asked.push({ name: sections.request, reply: resolve });
    return promise;
  }
  const world = await callingWorld(script, { settings: { limits: { concurrentRuns: 1 } } });
  return {
    ...world,
    run: (summary) => world.start({ summary }),
    reply: (reply = { result }) => asked.at(-1).reply(reply),
    worked: (...names) =>
      vi.waitFor(() => expect(asked.map(({ name }) => name)).toEqual(names), {
        interval: 5,
        timeout: 10_000,
      }),
    isQueued: async ({ flowId }) => (await world.admin.getFlow({ flowId })).queued,
  };
}

describe("a project's limit on runs at once", () => {
  it("queues the rest in order, and frees a place at a gate, a halt and a cancel", async () => {
    const { admin, run, reply, worked, isQueued } = await onePlace();
    const [a, b, c, d] = [await run("a"), await run("b"), await run("c"), await run("d")];
    await worked("a");
    expect(await Promise.all([a, b, c, d].map(isQueued))).toEqual([false, true, true, true]);
    expect((await allEvents(admin, d.flowId)).at(-1).text).toContain("2 waiting ahead");

    reply();
    await worked("a", "b");
    await answer(admin, await a.atGate(), "ok");
    expect(await isQueued(a)).toBe(true);

    reply({ error: { status: 401 } });
    await worked("a", "b", "c");
    await b.resume();
    await d.cancel();
    await c.cancel();
    await worked("a", "b", "c", "a");
    reply();
    await worked("a", "b", "c", "a", "b");
    expect(await Promise.all([a, b, c, d].map(isQueued))).toEqual([false, false, false, false]);
  });

  it("holds across a restart, and admits runs when it is raised", async () => {
    const { admin, backend, run, reply, worked, isQueued } = await onePlace();
    const a = await run("a");
    await worked("a");
    reply();
    const gate = await a.atGate();
    await run("b");
    await worked("a", "b");
    await answer(admin, gate, "ok");

    await backend.restart();
    await worked("a", "b", "b");
    expect(await isQueued(a)).toBe(true);
    await admin.updateSettings({ limits: { concurrentRuns: 2 } });
    await worked("a", "b", "b", "a");
  });

  it("counts the runs that were at work before it was lowered", async () => {
    const { admin, run, worked, isQueued } = await onePlace();
    await admin.updateSettings({ limits: { concurrentRuns: 3 } });
    await run("a");
    await worked("a");
    await admin.updateSettings({ limits: { concurrentRuns: 1 } });
    expect(await isQueued(await run("b"))).toBe(true);
  });

  it("is never passed by runs that arrive together, and lets every one finish", async () => {
    const working = [];
    const world = await callingWorld(
      async () => {
        const { items } = await world.admin.listFlows({});
        working.push(items.filter(({ queued, gate }) => !queued && !gate).length);
        return { result };
      },
      { settings: { limits: { concurrentRuns: 3 } } },
    );
    const runs = await Promise.all(Array.from({ length: 20 }, () => world.start()));
    await Promise.all(runs.map(({ atGate }) => atGate()));
    expect(working).toHaveLength(20);
    expect(Math.max(...working)).toBeLessThanOrEqual(3);
    expect(world.faults).toEqual([]);
  });
});
