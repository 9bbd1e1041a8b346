// Usage: npm run bench -- [--seconds N] [sluice restate langgraph dbos temporal]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { install } from "./driver/install.ts";
import { measure } from "./driver/measure.ts";
import { peers } from "./subjects/peers.ts";
import { sluice } from "./subjects/sluice.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "10" }, offline: { type: "boolean" } },
});
const subjects = Object.entries({ sluice, ...peers }).filter(
  ([name]) => positionals.length === 0 || positionals.includes(name),
);

async function installThenGoOffline(): Promise<void> {
  for (const [name, subject] of subjects) await install(name, subject);
  // Some peers look for releases whatever they are told, so all run where there is only loopback.
  const asRoot = process.getuid?.() === 0 ? [] : ["--map-current-user", "--keep-caps"];
  const script = 'ip link set lo up && exec "$@" --offline';
  await execa("unshare", ["--net", ...asRoot, "sh", "-c", script, "sh", ...process.argv], {
    stdio: "inherit",
  });
}

async function printFigures(): Promise<void> {
  const show = (figure: number | undefined): string => (figure ? String(Number(figure.toPrecision(3))) : "");
  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, runs of ${values.seconds} s\n`,
  );
  console.log(
    "| | gate, flows/s | gate p50, ms | gate p99, ms | updates/s | update p50, ms | first flow, ms | MiB |",
  );
  console.log(`|---${"|--:".repeat(7)}|`);
  for (const [name, subject] of subjects) {
    const { gate, update, firstFlowMs, memoryMiB } = await measure(name, subject, Number(values.seconds));
    const figures = [
      gate.perSecond,
      gate.p50Ms,
      gate.p99Ms,
      update?.perSecond,
      update?.p50Ms,
      firstFlowMs,
      memoryMiB,
    ];
    console.log(`| ${name} | ${figures.map(show).join(" | ")} |`);
  }
}

await (values.offline ? printFigures() : installThenGoOffline());
