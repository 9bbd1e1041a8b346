import { DBOS } from "@dbos-inc/dbos-sdk";
import { serve, argument as systemDatabaseUrl } from "./front.mjs";
import { fiveSteps } from "./steps.mjs";

const step = DBOS.registerStep(async (count) => count + 1, { name: "count" });

const flow = DBOS.registerWorkflow(async function flow() {
  const before = await fiveSteps(0, step);
  await DBOS.setEvent("at gate", before);
  await DBOS.recv("approval");
  return fiveSteps(before, step);
});

DBOS.setConfig({
  name: "bench",
  systemDatabaseUrl,
  logLevel: "error",
  runAdminServer: false,
  enableOTLP: false,
});
await DBOS.launch();

// Kept because a handle that is looked up again polls for its result.
const started = new Map();

serve({
  async begin({ id }) {
    started.set(id, await DBOS.startWorkflow(flow, { workflowID: id })());
    return DBOS.getEvent(id, "at gate");
  },
  async finish({ id }) {
    const handle = started.get(id);
    started.delete(id);
    await DBOS.send(id, "approved", "approval");
    return handle.getResult();
  },
});
