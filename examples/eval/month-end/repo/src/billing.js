/** The day of the nth bill after `start`. Days are written YYYY-MM-DD. */
export function billingDay(start, n) {
  const date = new Date(start);
  date.setUTCMonth(date.getUTCMonth() + n);
  return date.toISOString().slice(0, 10);
}
