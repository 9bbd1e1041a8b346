import { expect, inject, it, vi } from "vitest";
import { startWorld } from "../support/world.ts";

// Lambda is not told when its caller leaves.
it.skipIf(inject("aws"))("stops waiting for a caller who has gone, whatever the wait is called", async () => {
  const { agent, backend } = await startWorld();
  const { flowId, revision } = await agent.createFlow({ summary: "Wait" });
  const flow_id = "job";
  await agent.createTaskFlow({ flow_id });
  await agent.runTask({ flow_id, task: "Never done" });
  const waitFor = vi.spyOn(backend.service.signals, "waitFor");

  for (const wait of [
    (options) => agent.listEvents({ flowId, after: revision, wait: 25 }, options),
    (options) => agent.waitForSteps({ flow_id, timeout_seconds: 25 }, options),
  ]) {
    waitFor.mockClear();
    const leaving = new AbortController();
    const reply = wait({ signal: leaving.signal }).catch(() => "left");
    await vi.waitFor(() => expect(waitFor).toHaveBeenCalled());
    leaving.abort();
    expect(await reply).toBe("left");
    await vi.waitFor(() => expect(waitFor).toHaveResolved(), 5000);
  }
});
