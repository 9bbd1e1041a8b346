import type { ExecutionRef } from "../workflow/execution.ts";

/** Drives executions through their graphs. Any call may be repeated or late, and must then do no harm. */
export interface Engine {
  start(execution: ExecutionRef): Promise<void>;
  /** Ends a wait. `token` is the one the execution last stored, if its engine uses tokens. */
  wake(execution: ExecutionRef, token: string | null): Promise<void>;
  stop(execution: ExecutionRef): Promise<void>;
}

/** What an engine does after advancing an execution by one node. */
export type Step = { next: "node"; node: string } | { next: "wait" } | { next: "end" };
