import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { main, startMachine } from "../cli/support.ts";

/** A user's machine with `sluice` on its PATH, logged in to the world as its agent. */
export async function machineIn({ url, agent }, options) {
  const machine = await startMachine(options);
  const bin = join(machine.folder, "installed");
  mkdirSync(bin);
  writeFileSync(join(bin, "sluice"), `#!/bin/sh\nexec "${process.execPath}" "${main}" "$@"\n`);
  chmodSync(join(bin, "sluice"), 0o755);

  const key = agent.headers.authorization.replace("Bearer ", "");
  const env = { PATH: bin + delimiter + process.env.PATH, SLUICE_URL: url, SLUICE_KEY: key };
  const spawn = (file, args, more = {}) =>
    machine.spawn(file, args, { ...more, env: { ...env, ...more.env } });
  return { ...machine, key, spawn, sluice: (args, more) => spawn("sluice", args, more) };
}
