import { hash } from "node:crypto";

/** Every choice in a simulation comes from here. The generator is sfc32, started from the seed's hash. */
export function createRandom(seed) {
  const start = hash("sha256", String(seed), "buffer");
  let [a, b, c, counter] = [0, 4, 8, 12].map((offset) => start.readInt32LE(offset));

  function next() {
    const sum = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  }
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));

  return {
    next,
    int,
    chance: (probability) => next() < probability,
    pick: (choices) => choices[int(0, choices.length - 1)],
    /** From 1 to `most`, each order of magnitude as likely as any other. */
    spread: (most) => Math.round(most ** next()),
    id: () => Array.from({ length: 4 }, () => (2 ** 32 * (1 + next())).toString(16).slice(1)).join(""),
  };
}
