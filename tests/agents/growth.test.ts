import { expect, it, onTestFinished, vi } from "vitest";
import { startWorld } from "../support/world.ts";
import { flowIn } from "./support.ts";

async function rowsListedBy({ backend }, call) {
  const { store } = backend.service;
  const spies = ["list", "listIndex"].map((method) => vi.spyOn(store, method));
  onTestFinished(() => vi.restoreAllMocks());
  await call();
  const lists = await Promise.all(spies.flatMap((spy) => spy.mock.results.map(({ value }) => value)));
  vi.restoreAllMocks();
  return lists.flat().length;
}

it("checks before an edit by reading two entries, however many flows are open", async () => {
  const world = await startWorld();
  const { agent } = world;
  const oldest = await flowIn(world, "planning", { branchName: "old" });
  const working = await flowIn(world, "in_progress");
  await Promise.all(Array.from({ length: 20 }, () => flowIn(world, "planning")));
  const flowAt = async (branch) => (await agent.checkWork({ branch })).flow?.flowId;

  expect([await flowAt("old"), await flowAt("new")]).toEqual([oldest.flowId, working.flowId]);
  expect(await rowsListedBy(world, () => flowAt("old"))).toBe(2);
  await agent.updateFlow({ flowId: oldest.flowId, branchName: "new" });
  expect([await flowAt("old"), await flowAt("new")]).toEqual([working.flowId, oldest.flowId]);
  await agent.cancelFlow({ flowId: oldest.flowId });
  expect(await flowAt("new")).toBe(working.flowId);
});

it("lists the decision records again only once one has changed", async () => {
  const world = await startWorld();
  const { agent, admin } = world;
  const record = { title: "Money is held in cents", text: "No floats.", globs: ["src/pay/**"] };
  const { decisionId } = await admin.createDecision(record);
  const { flowId } = await flowIn(world, "planning", { filesChanged: ["src/pay/total.ts", "README.md"] });
  const openFiles = async () => (await agent.getFlow({ flowId })).findings.flatMap(({ open }) => open);

  expect(await openFiles()).toEqual(["src/pay/total.ts"]);
  expect(await rowsListedBy(world, openFiles)).toBe(0);
  await admin.updateDecision({ decisionId, globs: ["*.md"] });
  expect(await openFiles()).toEqual(["README.md"]);
  await admin.createDecision(record);
  expect((await openFiles()).sort()).toEqual(["README.md", "src/pay/total.ts"]);
  await agent.updateFlow({ flowId, filesChanged: ["NEWS.md"] });
  expect(await openFiles()).toEqual(["NEWS.md"]);
});
