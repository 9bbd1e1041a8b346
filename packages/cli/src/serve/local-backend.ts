import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { refOf } from "@sluice/core/workflow/execution";
import { shapeOf } from "@sluice/core/workflow/shape";
import { createAlarm } from "@sluice/local/alarm";
import { createEmbeddedEngine } from "@sluice/local/embedded-engine";
import { openFileBlobs } from "@sluice/local/file-blobs";
import { openSqliteStore } from "@sluice/local/sqlite/store";
import { sweep } from "@sluice/service/effect/deliver";
import { runningExecutions } from "@sluice/service/execution/executions";
import { createService, type Log, type Ports, type Service } from "@sluice/service/service";
import type { Graph } from "@sluice/workflows/engine/graph";
import { createWorkflows } from "@sluice/workflows/engine/workflows";
import { requireDataFolder } from "../data-folder.ts";
import { localSecretsKey } from "./secrets-key.ts";

const sweepPeriodMs = 30_000;
/** Every write happens in this process and is signalled, so polling only notices a lease that has run out. */
const pollMs = 5000;

export interface LocalBackend {
  service: Service;
  /** Takes up whatever the last process left unfinished. */
  recover(): Promise<void>;
  close(): Promise<void>;
}

/** The service on SQLite, files and the embedded engine. */
export function openLocalBackend(
  dataFolder: string,
  graphs: Graph[],
  log: Log,
  { notify, github, hasModel }: Pick<Ports, "notify" | "github" | "hasModel">,
): LocalBackend {
  requireDataFolder(dataFolder);
  const store = openSqliteStore(join(dataFolder, "sluice.db"));
  const blobs = openFileBlobs(join(dataFolder, "blobs"));
  const engine = createEmbeddedEngine(
    () => workflows,
    (error, { flowId, graph }) => log.error("A step failed", { error, flowId, graph }),
  );
  const alarm = createAlarm(() => service.background.run(sweep(service)), sweepPeriodMs);
  const newId = (): string => randomUUID().replaceAll("-", "");
  const service = createService({
    store,
    blobs,
    engine,
    notify,
    github,
    hasModel,
    log,
    now: () => Date.now(),
    newId,
    secretsKey: async () => localSecretsKey(dataFolder),
    graphShapes: async () => graphs.map(shapeOf),
    sweepAt: alarm.set,
    pollMs,
  });
  const workflows = createWorkflows(service, graphs);

  return {
    service,
    async recover() {
      await sweep(service, { ignoreLeases: true });
      for await (const execution of runningExecutions(service)) await engine.start(refOf(execution));
    },
    async close() {
      engine.close();
      alarm.close();
      service.signals.close();
      await service.background.settled();
      store.close();
    },
  };
}
