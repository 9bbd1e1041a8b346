import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { main, startMachine } from "../cli/support.ts";

export function putSluiceIn(bin) {
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, "sluice"), `#!/bin/sh\nexec "${process.execPath}" "${main}" "$@"\n`, {
    mode: 0o755,
  });
}

/** A user's machine with `sluice` on its PATH, logged in to the world as its agent. */
export async function machineIn({ url, agent }, options) {
  const machine = await startMachine(options);
  const bin = join(machine.folder, "installed");
  putSluiceIn(bin);

  const key = agent.headers.authorization.replace("Bearer ", "");
  const env = { PATH: bin + delimiter + process.env.PATH, SLUICE_URL: url, SLUICE_KEY: key };
  const spawn = (file, args, more = {}) =>
    machine.spawn(file, args, { ...more, env: { ...env, ...more.env } });
  return { ...machine, key, spawn, sluice: (args, more) => spawn("sluice", args, more) };
}
