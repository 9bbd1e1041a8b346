// Usage: npm run bench:cli -- [--runs N]
import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { folderOf, install } from "./driver/install.ts";
import { percentile } from "./driver/load.ts";
import { Processes } from "./driver/processes.ts";
import { sluice, sluiceCommand } from "./subjects/sluice.ts";

const runs = Number(parseArgs({ options: { runs: { type: "string", default: "40" } } }).values.runs);
const flows = 100;

const commands: Record<string, [string, ...string[]]> = {
  "node -e 0": [process.execPath, "-e", "0"],
  ...Object.fromEntries(
    ["--help", "list", "check", "check --hook", "show SL-1"].map((words) => [
      `sluice ${words}`,
      [sluiceCommand, ...words.split(" ")],
    ]),
  ),
};

/** What the children that have ended have used. Linux counts it in hundredths of a second. */
function childrenCpuMs(): number {
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ").slice(13) ?? [];
  return (Number(user) + Number(system)) * 10;
}

await install("sluice", sluice);
using home = mkdtempDisposableSync(join(folderOf("sluice"), "data-"));
const options = { cwd: home.path, env: { PATH: process.env.PATH, HOME: home.path, SLUICE_DATA: home.path } };
await using processes = new Processes({ ...options, stdio: "ignore" });
const { update } = await sluice.start(processes, home.path);
for (let made = 0; made < flows; made++) await update?.();

function wallMs([program, ...args]: [string, ...string[]]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, options);
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return performance.now() - start;
}

wallMs(["git", "init", "--quiet"]);
console.log(`Node ${process.version}, ${flows} flows stored, ${runs} runs of each\n`);
console.log("| | p50, ms | times bare Node | mean CPU, ms | times bare Node |\n|---|--:|--:|--:|--:|");
let bare: { wall: number; cpu: number } | undefined;
for (const [name, command] of Object.entries(commands)) {
  // The first run fills the compile cache.
  wallMs(command);
  const before = childrenCpuMs();
  const times = Array.from({ length: runs }, () => wallMs(command));
  const [wall, cpu] = [percentile(times, 50), (childrenCpuMs() - before) / runs];
  bare ??= { wall, cpu };
  const figures = [wall, wall / bare.wall, cpu, cpu / bare.cpu].map((figure) => figure.toFixed(1));
  console.log(`| \`${name}\` | ${figures.join(" | ")} |`);
}
