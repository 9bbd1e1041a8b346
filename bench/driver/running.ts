import { mkdtempDisposableSync, openSync } from "node:fs";
import { join } from "node:path";
import type { Subject, Workloads } from "../subjects/subject.ts";
import { folderOf } from "./install.ts";
import { Processes } from "./processes.ts";

export interface Running extends Workloads, AsyncDisposable {
  processes: Processes;
}

/** Starts a subject on an empty data folder. */
export async function startSubject(name: string, subject: Subject): Promise<Running> {
  await using starting = new AsyncDisposableStack();
  const cwd = folderOf(name);
  const log = openSync(join(cwd, "servers.log"), "w");
  const data = starting.use(mkdtempDisposableSync(join(cwd, "data-")));
  const env = { PATH: process.env.PATH, HOME: data.path, NODE_ENV: "production", DO_NOT_TRACK: "1" };
  const processes = starting.use(new Processes({ cwd, env, stdio: ["ignore", log, log] }));
  const workloads = await subject.start(processes, data.path);
  const started = starting.move();
  return { ...workloads, processes, [Symbol.asyncDispose]: () => started.disposeAsync() };
}
