/** Joins bookings that overlap or touch. Each is `[start, end]`, in minutes. */
export function busyTimes(bookings) {
  const busy = [];
  for (const booking of bookings.sort((a, b) => a[0] - b[0])) {
    const last = busy.at(-1);
    if (last && booking[0] <= last[1]) last[1] = booking[1];
    else busy.push(booking);
  }
  return busy;
}
