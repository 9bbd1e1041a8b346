import { once } from "node:events";
import type { Client } from "@sluice/client/client";
import { hasCode } from "@sluice/core/error";
import type { Dispatcher } from "./dispatcher.ts";
import { httpDispatcher } from "./http-dispatcher.ts";
import { type RunnerOptions, startRunner } from "./runner.ts";

export interface StandaloneOptions extends Omit<RunnerOptions, "dispatcher"> {
  /** Leaves after this long without a job. */
  idleMs?: number | undefined;
  signal: AbortSignal;
  /** Hears of each job taken, by ids alone. */
  onJob(flowId: string, kind: string): void;
}

/** A runner that is a process of its own. It ends when told to or idle, and throws when its token is refused. */
export async function runStandalone(client: Client, options: StandaloneOptions): Promise<"stopped" | "idle"> {
  const { idleMs, signal, onJob, onError } = options;
  const { promise: ended, resolve, reject } = Promise.withResolvers<"stopped" | "idle">();
  if (signal.aborted) return "stopped";
  signal.addEventListener("abort", () => resolve("stopped"));

  const http = httpDispatcher(client);
  let lastBusyAt = Date.now();
  const dispatcher: Dispatcher = {
    ...http,
    async claim(stopping) {
      if (idleMs !== undefined && Date.now() > lastBusyAt + idleMs) {
        resolve("idle");
        await once(stopping, "abort");
      }
      const job = await http.claim(stopping);
      if (job) {
        lastBusyAt = Date.now();
        onJob(job.lease.flowId, job.spec.kind);
      }
      return job;
    },
    // A running job's lease is renewed every few seconds.
    renew(lease) {
      lastBusyAt = Date.now();
      return http.renew(lease);
    },
  };
  const runner = startRunner({
    ...options,
    dispatcher,
    onError: (error) =>
      hasCode(error, "unauthenticated") || hasCode(error, "forbidden") ? reject(error) : onError?.(error),
  });
  try {
    return await ended;
  } finally {
    await runner.stop();
  }
}

/** Aborted when the process is asked to end. */
export function whenAskedToEnd(): AbortSignal {
  const asked = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => asked.abort());
  return asked.signal;
}
