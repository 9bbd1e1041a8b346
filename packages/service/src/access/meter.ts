import { minuteMs } from "@sluice/core/time";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Table } from "../record/table.ts";
import type { Service } from "../service.ts";

const RequestCount = z.object({ sha256: z.string(), minute: z.int(), requests: z.int() });

const requestCounts: Table<z.infer<typeof RequestCount>, { sha256: string }> = {
  schema: RequestCount,
  key: ({ sha256 }) => ({ partition: `credential/${sha256}`, sort: "usage" }),
  expiresAt: ({ minute }) => (minute + 1) * minuteMs,
};

export interface Meter {
  /** Zero while the credential is within its limit. */
  secondsToWait(sha256: string): number;
  count(sha256: string): Promise<void>;
}

/**
 * Counts each credential's requests by the minute. The count is in the store, since Lambda spreads a flood
 * over many processes, but each adds to it in batches, so that ordinary use writes nothing.
 */
export function createMeter(service: Service, perMinute: number): Meter {
  const batch = Math.ceil(perMinute / 60);
  const tallies = new LRUCache<string, { seen: number; isSpent: boolean }>({ max: 10_000 });
  const thisMinute = (): number => Math.floor(service.now() / minuteMs);

  function report(sha256: string, minute: number): Promise<number> {
    return service.transact({ subject: sha256 }, async (transaction) => {
      const last = await transaction.get(requestCounts, { sha256 });
      if (last && last.minute > minute) return 0;
      const requests = (last?.minute === minute ? last.requests : 0) + batch;
      transaction.put(requestCounts, { sha256, minute, requests });
      return requests;
    });
  }

  return {
    secondsToWait(sha256) {
      if (!tallies.get(`${thisMinute()}/${sha256}`)?.isSpent) return 0;
      return Math.ceil((minuteMs - (service.now() % minuteMs)) / 1000);
    },
    async count(sha256) {
      const minute = thisMinute();
      const tally = tallies.get(`${minute}/${sha256}`) ?? { seen: 0, isSpent: false };
      tallies.set(`${minute}/${sha256}`, tally);
      tally.seen++;
      if (tally.seen % batch === 0 && (await report(sha256, minute)) >= perMinute) tally.isSpent = true;
    },
  };
}
