import { strict as assert } from "node:assert";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync } from "node:fs";
import { join } from "node:path";
import { sender } from "../driver/http.ts";
import type { Workload } from "../driver/load.ts";
import { freePort, onceUp, type Processes } from "../driver/processes.ts";
import { recordAt, type Subject, type Workloads } from "./subject.ts";

const loopback = "127.0.0.1";

function gateOf(begin: (id: string) => Promise<unknown>, finish: (id: string) => Promise<unknown>): Workload {
  return async () => async () => {
    const id = randomUUID();
    await begin(id);
    assert.equal(await finish(id), 10);
  };
}

function updateOf(
  write: (change: { id: string; revision: number; record: string }) => Promise<unknown>,
): Workload {
  return async () => {
    const id = randomUUID();
    let revision = 0;
    return async () => assert.equal(await write({ id, revision, record: recordAt(revision) }), ++revision);
  };
}

/** A peer that is a library, or speaks no HTTP, gets the smallest front there could be: two calls a flow. */
async function behindFront(processes: Processes, app: string, argument: string): Promise<Workloads> {
  const port = await freePort();
  processes.start("./node", [app, port, argument]);
  const send = sender(port);
  await onceUp(() => send("GET", "/"));
  return {
    gate: gateOf(
      (id) => send("POST", "/begin", { id }),
      (id) => send("POST", "/finish", { id }),
    ),
  };
}

const restate: Subject = {
  needs: { npm: ["@restatedev/restate-sdk@1.17.2", "@restatedev/restate-server@1.8.1"] },
  async start(processes, dataFolder) {
    const [ingress, admin, fabric, app] = await Promise.all([freePort(), freePort(), freePort(), freePort()]);
    const env = {
      RESTATE_BASE_DIR: dataFolder,
      RESTATE_DISABLE_TELEMETRY: "true",
      RESTATE_LOG_FILTER: "warn",
      RESTATE_LISTEN_MODE: "tcp",
      RESTATE_BIND_ADDRESS: `${loopback}:${fabric}`,
      RESTATE_ADVERTISED_ADDRESS: `http://${loopback}:${fabric}`,
      RESTATE_INGRESS__BIND_ADDRESS: `${loopback}:${ingress}`,
      RESTATE_ADMIN__BIND_ADDRESS: `${loopback}:${admin}`,
    };
    processes.start(`node_modules/@restatedev/restate-server-linux-${process.arch}/bin/restate-server`, [], {
      env,
    });
    processes.start("./node", ["restate.mjs", app], { env: { RESTATE_LOGGING: "WARN" } });
    await onceUp(() => sender(admin)("POST", "/deployments", { uri: `http://${loopback}:${app}` }));

    const send = sender(ingress);
    await onceUp(() => send("POST", `/records/${randomUUID()}/write`, { revision: 0, record: "" }));
    const begin = (id: string): Promise<unknown> =>
      send("POST", `/flow/${id}/run/send`).then(() => send("POST", `/flow/${id}/atGate`));
    const finish = (id: string): Promise<unknown> =>
      send("POST", `/flow/${id}/approve`).then(() => send("GET", `/restate/workflow/flow/${id}/attach`));
    return {
      gate: gateOf(begin, finish),
      update: updateOf((change) => send("POST", `/records/${change.id}/write`, change)),
    };
  },
};

const langgraph: Subject = {
  needs: {
    npm: [
      "@langchain/core@1.5.1",
      "@langchain/langgraph@1.7.5",
      "@langchain/langgraph-checkpoint-sqlite@1.0.4",
      "better-sqlite3@12.11.1",
    ],
    compile: "better-sqlite3",
  },
  async start(processes, dataFolder) {
    return behindFront(processes, "langgraph.mjs", join(dataFolder, "checkpoints.db"));
  },
};

const dbos: Subject = {
  needs: { npm: ["@dbos-inc/dbos-sdk@5.3.0"], conda: "postgresql=18.6" },
  async start(processes, dataFolder) {
    // PostgreSQL refuses to run as root.
    const nobody = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
    if (nobody) chownSync(dataFolder, nobody.uid, nobody.gid);
    const port = await freePort();
    await once(
      processes.start("conda/bin/initdb", ["--auth=trust", "--username=bench", dataFolder], nobody),
      "exit",
    );
    processes.start("conda/bin/postgres", ["-D", dataFolder, "-h", loopback, "-p", port, "-k", ""], nobody);
    const ready = ["--quiet", "-h", loopback, "-p", port, "-U", "bench"];
    await onceUp(async () =>
      assert.equal((await once(processes.start("conda/bin/pg_isready", ready), "exit"))[0], 0),
    );
    return behindFront(processes, "dbos.mjs", `postgresql://bench@${loopback}:${port}/postgres`);
  },
};

const temporal: Subject = {
  needs: {
    npm: ["client", "worker", "workflow"].map((name) => `@temporalio/${name}@1.28.0`),
    conda: "temporalio-cli=1.7.0",
  },
  async start(processes, dataFolder) {
    const port = await freePort();
    const where = ["--ip", loopback, "--port", port, "--db-filename", join(dataFolder, "temporal.db")];
    processes.start("conda/bin/temporal", [
      "server",
      "start-dev",
      "--headless",
      "--log-level",
      "error",
      ...where,
    ]);
    const health = ["operator", "namespace", "describe", "-n", "default", "--address", `${loopback}:${port}`];
    await onceUp(async () =>
      assert.equal((await once(processes.start("conda/bin/temporal", health), "exit"))[0], 0),
    );
    return behindFront(processes, "temporal.mjs", `${loopback}:${port}`);
  },
};

export const peers: Record<string, Subject> = { restate, langgraph, dbos, temporal };
