import { createServer } from "node:http2";
import { createEndpointHandler, object, TerminalError, workflow } from "@restatedev/restate-sdk";
import { fiveSteps } from "./steps.mjs";

async function run(context) {
  const step = (count) => context.run(() => count + 1);
  const before = await fiveSteps(0, step);
  await context.promise("at gate").resolve(before);
  await context.promise("approval");
  return fiveSteps(before, step);
}

async function write(context, { revision, record }) {
  const stored = await context.get("record");
  if ((stored?.revision ?? 0) !== revision) throw new TerminalError("Stale revision");
  context.set("record", { record, revision: revision + 1 });
  return revision + 1;
}

const atGate = (context) => context.promise("at gate").get();
const approve = (context) => context.promise("approval").resolve("approved");
const services = [
  workflow({ name: "flow", handlers: { run, atGate, approve } }),
  object({ name: "records", handlers: { write } }),
];

createServer(createEndpointHandler({ services })).listen(Number(process.argv[2]), "127.0.0.1");
