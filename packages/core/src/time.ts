export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;

/** Times are stored as milliseconds, and shown in this form. */
export function isoTime(time: number): string {
  return new Date(time).toISOString();
}
