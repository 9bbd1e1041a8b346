import { gate, job, phase } from "@sluice/workflows/engine/need";
import { describe, expect, it } from "vitest";
import { answer } from "../support/world.ts";
import { inRow, repos, run, say } from "./support.ts";

describe("the engine", () => {
  it("runs children side by side, waits at a gate across a restart, and goes on once", async () => {
    const double = inRow("double", {
      double: async ({ input }) => ({ end: input * 2, rule: say(`doubled ${input}`) }),
    });
    const main = inRow("main", {
      fan: async ({ all }) => ({
        goto: "ask",
        memory: await all([phase("a", double, 1), phase("b", double, 2)]),
      }),
      async ask({ need, memory }) {
        const { decision } = await need(gate("ask", "tier", memory));
        return { end: null, rule: say(`answered ${decision}`) };
      },
    });
    const world = await run(main, double);

    const waiting = await world.when((flow) => flow.gate);
    expect(waiting.gate.detail).toEqual([2, 4]);
    await world.backend.restart();
    await answer(world.admin, waiting, "deeper");

    await world.said("answered deeper");
    expect((await world.lines()).sort()).toEqual(["answered deeper", "doubled 1", "doubled 2"]);
  });

  it("resumes a halt at its node, reusing finished children", async () => {
    const first = inRow("first", { work: async () => ({ end: null, rule: say("first ran") }) });
    const fussy = inRow("fussy", {
      work: async ({ halts }) =>
        halts === 0 ? { halt: { haltedBy: "no-plan", reason: "none" } } : { end: "fine" },
    });
    const main = inRow("main", {
      async work({ need }) {
        await need(phase("first", first, null));
        return { end: null, rule: say(await need(phase("fussy", fussy, null))) };
      },
    });
    const world = await run(main, first, fussy);

    await world.when((flow) => flow.haltedBy === "no-plan");
    expect((await world.admin.listInbox({})).items).toHaveLength(1);
    await world.agent.resumeFlow({ flowId: world.flowId });

    await world.said("fine");
    expect(await world.lines()).toEqual(["first ran", "HALT no-plan: none", "fine"]);
  });

  it("shows a node that keeps throwing as a halt", async () => {
    const world = await run(inRow("main", { work: () => Promise.reject(new Error("boom")) }));
    const flow = await world.when((flow) => flow.haltedBy);
    expect(flow.run.halt).toMatchObject({ haltedBy: "execution-failed", detail: "boom" });
  });

  it("wakes a node from a timer", async () => {
    const main = inRow("main", {
      set: async ({ now }) => ({ goto: "sleep", memory: now + 50 }),
      async sleep({ until, memory, now }) {
        until(memory);
        return { end: null, rule: say(`on time: ${now >= memory}`) };
      },
    });
    await (await run(main)).said("on time: true");
  });

  it("discards the step that was under way when the flow was cancelled", async () => {
    const [entered, released] = [Promise.withResolvers(), Promise.withResolvers()];
    async function work() {
      entered.resolve();
      await released.promise;
      return { end: null, rule: say("too late") };
    }
    const world = await run(inRow("main", { work }));

    await entered.promise;
    await world.admin.cancelFlow({ flowId: world.flowId });
    released.resolve();

    const status = async () => (await world.admin.getActivity({ flowId: world.flowId })).executions[0].status;
    await expect.poll(status).toBe("stopped");
    expect(await world.lines()).toEqual([]);
  });
});

describe("jobs", () => {
  const asking = (spec) =>
    inRow("main", {
      work: async ({ need }) => ({ end: null, rule: say((await need(job("job", spec))).kind) }),
    });
  const result = { kind: "survey", surveys: [] };

  it("go to one runner, whose result counts once", async () => {
    const world = await run(asking({ kind: "survey", repos }));
    const [runner, rival] = [await world.runnerClient(), await world.runnerClient(null, "runner-2")];

    const { lease } = (await runner.claimJob({ wait: 20 })).job;
    expect(await rival.claimJob({})).toEqual({ job: null });
    await expect(rival.finishJob({ lease: { ...lease, leaseId: "x" }, result })).rejects.toMatchObject({
      code: "lease_lost",
    });
    await runner.finishJob({ lease, result });
    await runner.finishJob({ lease, result });

    await world.said("survey");
    expect(await world.lines()).toEqual(["survey"]);
  });

  it("lose their lease on cancel", async () => {
    const world = await run(asking({ kind: "survey", repos }));
    const runner = await world.runnerClient();
    const { lease } = (await runner.claimJob({ wait: 20 })).job;

    await world.admin.cancelFlow({ flowId: world.flowId });

    await expect(runner.renewJob({ lease })).rejects.toMatchObject({ code: "lease_lost" });
    await expect(runner.finishJob({ lease, result })).rejects.toMatchObject({ code: "lease_lost" });
  });

  it.each(["write", "run"])("with %s access are never created without an approved plan", async (access) => {
    const world = await run(asking({ kind: "tools", repos, access, calls: [] }));
    const flow = await world.when((flow) => flow.haltedBy);
    expect(flow.run.halt.detail).toMatch(/No plan is approved/);
    expect(await (await world.runnerClient()).claimJob({})).toEqual({ job: null });
  });
});
