/** Joins bookings that overlap or touch. Each is `[start, end]`, in minutes. */
export function busyTimes(bookings) {
  const busy = [];
  for (const [start, end] of bookings.toSorted((a, b) => a[0] - b[0])) {
    const last = busy.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else busy.push([start, end]);
  }
  return busy;
}
