import { setTimeout as delay } from "node:timers/promises";
import { errorStatus, SluiceError } from "@sluice/core/error";

/** Waits, but no longer than until `signal` is aborted. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await delay(ms, undefined, { signal }).catch(() => undefined);
}

/** Grows to five seconds, and is spread out so that runners do not all come back at once. */
export function backOffMs(failures: number): number {
  return Math.min(100 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);
}

/** Tries again while the service is down or busy, for some ten minutes. A refusal is final. */
export async function patiently<T>(signal: AbortSignal, request: () => Promise<T>): Promise<T> {
  for (let failures = 0; ; failures++) {
    signal.throwIfAborted();
    try {
      return await request();
    } catch (error) {
      const refused =
        error instanceof SluiceError && errorStatus[error.code] < 500 && error.code !== "rate_limited";
      if (refused || failures >= 160) throw error;
      await pause(backOffMs(failures), signal);
    }
  }
}
