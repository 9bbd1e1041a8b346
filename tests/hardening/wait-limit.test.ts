import { expect, it, vi } from "vitest";
import { startWorld } from "../support/world.ts";

it.each([
  [24, 24],
  [25, 25],
  [26, 25],
])("holds a request that asks to wait %i seconds for %i", async (wait, held) => {
  const { agent, backend } = await startWorld();
  const { flowId, revision } = await agent.createFlow({ summary: "Quiet" });
  const waitFor = vi.spyOn(backend.service.signals, "waitFor").mockResolvedValue(undefined);
  expect((await agent.listEvents({ flowId, after: revision, wait })).items).toEqual([]);
  expect(waitFor.mock.calls.map(([, , { timeoutMs }]) => timeoutMs)).toEqual([held * 1000]);
});
