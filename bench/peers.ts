// Usage: npm run bench -- [--seconds N] [restate langgraph dbos temporal]
import { strict as assert } from "node:assert";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { install } from "./driver/install.ts";
import { measure } from "./driver/measure.ts";
import { heading, rowsBeside } from "./driver/table.ts";
import { peers } from "./subjects/peers.ts";
import { sluice } from "./subjects/sluice.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "2" }, offline: { type: "boolean" } },
});
const seconds = Number(values.seconds);
assert(seconds > 0 && seconds <= 60, "Give --seconds a number above 0, up to 60.");

for (const name of positionals) assert(name in peers, `"${name}" is not one of ${Object.keys(peers)}.`);
const ours = { name: "sluice", subject: sluice };
const chosen = Object.entries(peers)
  .filter(([name]) => positionals.length === 0 || positionals.includes(name))
  .map(([name, subject]) => ({ name, subject }));

async function installThenGoOffline(): Promise<void> {
  for (const { name, subject } of [ours, ...chosen]) await install(name, subject);
  // Some peers look for releases whatever they are told, so all run where there is only loopback.
  const asRoot = process.getuid?.() === 0 ? [] : ["--map-current-user", "--keep-caps"];
  const script = 'ip link set lo up && exec "$@" --offline';
  await execa("unshare", ["--net", ...asRoot, "sh", "-c", script, "sh", ...process.argv], {
    stdio: "inherit",
  });
}

async function printFigures(): Promise<void> {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, turns of ${seconds} s\n`);
  console.log(heading);
  for (const peer of chosen) console.log(rowsBeside(peer.name, await measure([ours, peer], seconds)));
}

await (values.offline ? printFigures() : installThenGoOffline());
