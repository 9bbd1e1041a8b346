/** Five durable steps in a row, each adding one to the count. */
export async function fiveSteps(count, durably) {
  for (const _ of [1, 2, 3, 4, 5]) count = await durably(count);
  return count;
}
