// Holds the local service at full load, and fails if its memory or SQLite's log keeps growing.
// Usage: npm run bench:soak -- [minutes]
import { strict as assert } from "node:assert";
import { mkdtempDisposableSync, statSync } from "node:fs";
import { join } from "node:path";
import { folderOf, install } from "./driver/install.ts";
import { applyLoad, percentile } from "./driver/load.ts";
import { Processes } from "./driver/processes.ts";
import { sluice } from "./subjects/sluice.ts";

const minutes = Number(process.argv[2] ?? 10);
assert(minutes >= 1 && minutes <= 60, "Give from 1 to 60 minutes.");
const samples = 20;
const clients = 16;
const maxGrowth = 1.15;
const maxLogMiB = 16;

await install("sluice", sluice);
using data = mkdtempDisposableSync(join(folderOf("sluice"), "data-"));
const env = { PATH: process.env.PATH, HOME: data.path };
await using processes = new Processes({ cwd: data.path, env, stdio: ["ignore", "ignore", "inherit"] });
const { gate, update = assert.fail("There is no update workload") } = await sluice.start(
  processes,
  data.path,
);

const sizeMiB = (file: string): number => Math.round(statSync(join(data.path, file)).size / 2 ** 20);
const memory: number[] = [];
for (let sample = 1; sample <= samples; sample++) {
  const seconds = (minutes * 60) / samples;
  const [runs, updates] = await Promise.all([
    applyLoad(gate, clients, seconds),
    applyLoad(update, clients, seconds),
  ]);
  const figures = {
    runs: runs.latenciesMs.length,
    updates: updates.latenciesMs.length,
    memoryMiB: Math.round(processes.memoryMiB()),
    logMiB: sizeMiB("sluice.db-wal"),
    databaseMiB: sizeMiB("sluice.db"),
  };
  console.log(JSON.stringify(figures));
  memory.push(figures.memoryMiB);
  assert(figures.logMiB <= maxLogMiB, `SQLite's log is over ${maxLogMiB} MiB`);
}

// The first quarter fills the caches.
const early = percentile(memory.slice(samples / 4, samples / 2), 50);
const late = percentile(memory.slice(-samples / 4), 50);
console.log(`Memory: ${early} MiB in the second quarter, ${late} MiB in the last.`);
assert(late <= early * maxGrowth, "Memory kept growing");
