import { join } from "node:path";
import { Client, Connection } from "@temporalio/client";
import { NativeConnection, Worker } from "@temporalio/worker";
import { argument as address, serve } from "./front.mjs";

const taskQueue = "flows";
const client = new Client({ connection: await Connection.connect({ address }) });
const worker = await Worker.create({
  taskQueue,
  connection: await NativeConnection.connect({ address }),
  workflowsPath: join(import.meta.dirname, "temporal-flow.mjs"),
  activities: { step: async (count) => count + 1 },
});

serve({
  begin: async ({ id }) =>
    (await client.workflow.start("flow", { taskQueue, workflowId: id })).executeUpdate("atGate"),
  async finish({ id }) {
    const handle = client.workflow.getHandle(id);
    await handle.signal("approve");
    return handle.result();
  },
});

await worker.run();
process.exit();
