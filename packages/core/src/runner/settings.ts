import { z } from "zod";

export const RunnerSettings = z.strictObject({
  /** Whether a flow's jobs may run, and its evidence come from, the machine of the person who asked. */
  requesterMachines: z.boolean().default(true),
  /** Whether to start the hosted runner, on a service that has one. */
  hosted: z.boolean().default(true),
  /** How long a job waits for another runner first. */
  startAfterSeconds: z.number().min(0.01).max(3600).default(5),
});
export type RunnerSettings = z.infer<typeof RunnerSettings>;
