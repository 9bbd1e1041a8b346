import { stripVTControlCharacters } from "node:util";
import { outputOf } from "./support.ts";

export const [enter, ctrlC] = ["\r", "\x03"];
const down = "\x1b[B";

/** Runs a command in a real pseudo-terminal, by way of util-linux's `script`. */
export function inTerminal(machine, words, env = {}) {
  const line = words.map((word) => `'${word}'`).join(" ");
  const child = machine.spawn("script", ["-qefc", `stty rows 50 cols 120; exec ${line}`, "/dev/null"], {
    stdin: "pipe",
    env: { TERM: "xterm", NO_COLOR: "1", ...env },
  });
  const { shows } = outputOf(child);
  return {
    shows,
    press: (keys) => child.stdin.write(keys),
    ended: child.then(({ exitCode, stdout }) => ({
      exitCode,
      raw: stdout,
      text: stripVTControlCharacters(stdout),
    })),
    /** Takes the choice that is this many below the first. */
    async choose(question, below = 0) {
      await shows(question);
      child.stdin.write(down.repeat(below) + enter);
      await shows(question);
    },
    async write(question, text) {
      await shows(question);
      child.stdin.write(text + enter);
    },
  };
}
