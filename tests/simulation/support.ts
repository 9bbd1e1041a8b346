import { fileURLToPath } from "node:url";
import { execa } from "execa";

const main = fileURLToPath(new URL("main.ts", import.meta.url));

/** The command, in a process of its own, since a simulation takes over the clocks and timers. */
export const simulate = (...args) => execa(process.execPath, [main, ...args.map(String)], { reject: false });

export async function outcomesOf(...args) {
  const { stdout, stderr } = await simulate("--json", ...args);
  if (stderr) throw new Error(stderr);
  return stdout.split("\n").map((line) => JSON.parse(line));
}

export const failuresIn = (outcomes) =>
  outcomes.flatMap(({ seed, failure }) => (failure ? { seed, ...failure } : []));
