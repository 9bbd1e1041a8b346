import { createHmac, timingSafeEqual } from "node:crypto";
import { minuteMs } from "@sluice/core/time";

export interface Signed {
  body: string;
  /** `X-Slack-Request-Timestamp`, in seconds. */
  timestamp: string;
  signature: string;
}

const toleranceMs = 5 * minuteMs;

export function isFresh({ timestamp }: Signed, now: number): boolean {
  return Math.abs(now - Number(timestamp) * 1000) <= toleranceMs;
}

export function isSignedBy({ body, timestamp, signature }: Signed, secret: string): boolean {
  const expected = Buffer.from(
    `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`,
  );
  const given = Buffer.from(signature);
  return given.length === expected.length && timingSafeEqual(given, expected);
}
