import { maxSkew } from "../world/time.ts";

/** Holds what the provider bills, as it bills it, to the caps that people asked for. */
export function billChecker(world) {
  const months = new Set();
  // A month begins by the clock of the process that reserves, which may be ahead.
  const noteMonth = () => {
    for (const ahead of [0, maxSkew]) months.add(new Date(world.time.wall() + ahead).getUTCMonth());
  };
  let total = 0;
  noteMonth();

  return (name, { micros, tokens }) => {
    const { billed, caps } = world.stories.get(name);
    billed.micros += micros;
    billed.tokens += tokens;
    total += micros;
    noteMonth();
    world.count("bill");
    world.note(`${name} is billed ${micros}`);

    const usd = billed.micros / 1e6;
    world.require(usd <= caps.usd, "cap", `${name} was billed $${usd} under a cap of $${caps.usd}`);
    world.require(
      billed.tokens <= caps.tokens,
      "cap",
      `${name} was billed ${billed.tokens} of ${caps.tokens} tokens`,
    );
    const allowed = world.monthlyUsd * months.size;
    world.require(total / 1e6 <= allowed, "cap", `The project was billed $${total / 1e6} of $${allowed}`);
  };
}
