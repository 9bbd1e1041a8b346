/** Machines that the service starts itself, each to run one flow's jobs. */
export interface RunnerHosts {
  /** Gives the host's id. Throws `rate_limited` when there is no room for another just now. */
  start(ticket: string): Promise<string>;
  /** How it ended, in a few words. Null while it is starting or running. */
  endOf(hostId: string): Promise<string | null>;
  /** Does nothing to one that has ended. */
  stop(hostId: string): Promise<void>;
}
