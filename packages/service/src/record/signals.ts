import { EventEmitter } from "node:events";
import type { Key } from "@sluice/core/ports/store";

export const topicOfRow = ({ partition, sort }: Key): string => `${partition}\0${sort}`;

export interface Patience {
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  /** How often to look for other processes' writes, if not as often as usual. */
  pollMs?: number | undefined;
}

/** Lets a reader wait for a write. A topic is one row, or the name of a partition of the table or of an index. */
export interface Signals {
  notify(topic: string): void;
  /** Looks again after each write to the topic, until `look` finds something or patience runs out. */
  waitFor<Found>(
    topic: string,
    look: () => Promise<Found | undefined>,
    patience: Patience,
  ): Promise<Found | undefined>;
  /** Ends every wait, now and from now on. */
  close(): void;
}

export function createSignals(usualPollMs: number): Signals {
  const writes = new EventEmitter().setMaxListeners(0);
  const closing = Symbol("closing");
  let closed = false;

  return {
    notify: (topic) => void writes.emit(topic),
    close() {
      closed = true;
      writes.emit(closing);
    },
    async waitFor(topic, look, { timeoutMs, signal, pollMs = usualPollMs }) {
      const deadline = performance.now() + timeoutMs;
      for (;;) {
        // Listening starts before the look, so that a write between the two is not missed.
        const { promise: news, resolve } = Promise.withResolvers<void>();
        const hear = (): void => resolve();
        let timer: NodeJS.Timeout | undefined;
        writes.on(topic, hear).on(closing, hear);
        signal?.addEventListener("abort", hear);
        try {
          const found = await look();
          const left = deadline - performance.now();
          if (found !== undefined || left <= 0) return found;
          if (!closed && !signal?.aborted) {
            timer = setTimeout(hear, Math.min(left, pollMs));
            await news;
          }
          if (closed || signal?.aborted) return undefined;
        } finally {
          clearTimeout(timer);
          writes.off(topic, hear).off(closing, hear);
          signal?.removeEventListener("abort", hear);
        }
      }
    },
  };
}
