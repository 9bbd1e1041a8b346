import type { ExecutionRef } from "../workflow/execution.ts";

/**
 * One run of a state machine on an execution's behalf. Most executions have one leg. When a leg
 * closes early, the next one carries on from the stored position.
 */
export interface Leg {
  execution: ExecutionRef;
  leg: number;
}

export type LegStatus = "missing" | "running" | "closed";

/** Step Functions, as far as we use it. Any call may be repeated. */
export interface Machines {
  /** `input` goes to the machine beside the leg's own fields. */
  start(leg: Leg, input: object): Promise<void>;
  /** The leg may be closed, or may never have started. */
  stop(leg: Leg): Promise<void>;
  /** It may lag. */
  status(leg: Leg): Promise<LegStatus>;
  /** Ends a task's wait. False if the token is spent or dead. */
  complete(taskToken: string, output: object): Promise<boolean>;
  isWaiting(taskToken: string): Promise<boolean>;
  /** Has the sweep run at this time, or within a second of it. */
  setTimer(time: number): Promise<void>;
}
