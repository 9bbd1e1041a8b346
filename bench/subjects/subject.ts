import type { Workload } from "../driver/load.ts";
import type { Processes } from "../driver/processes.ts";

export interface Workloads {
  /** Start a flow, five durable steps, a wait, an approval, five more steps, and the result. */
  gate: Workload;
  /** A durable compare-and-set of a 1 KB record, one record for each client. */
  update?: Workload;
}

export interface Subject {
  /** Done once, before anything is timed. */
  build?(): Promise<void>;
  /** Installed only for the benchmark, in a folder that is also the processes' working folder. */
  needs?: { npm: string[]; conda?: string; compile?: string };
  /** Starts its servers on an empty data folder. */
  start(processes: Processes, dataFolder: string): Promise<Workloads>;
}

export const recordAt = (revision: number): string => String(revision).padEnd(1024, " record");
