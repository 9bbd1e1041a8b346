// Times what Sluice adds to a model's turn: from the end of one reply, through one file read, to the next request.
// Usage: npm run bench:turns -- [calls]
import { strict as assert } from "node:assert";
import { limits } from "@sluice/core/limits";
import type { Script } from "@sluice/testkit/model/script";
import { pipelineScript } from "@sluice/testkit/pipeline/script";
import { percentile } from "./driver/load.ts";
import { median, printTable } from "./shipped/figures.ts";
import { prose, sourcePath } from "./shipped/inputs.ts";
import { latest } from "./shipped/model-clock.ts";
import { driveTo, makeRepository, startRun } from "./shipped/runs.ts";
import { installShipped, serve } from "./shipped/service.ts";

const calls = Number(process.argv[2] ?? 3);
const [fileBytes, replyBytes] = [4000, 600];
const seen: { turn: number; gapMs: number; bytes: number; cpuMs: number }[] = [];
let cpuBefore = 0;

const wellBehaved = pipelineScript();
const developer: Script = (asked) => {
  const { turn, outputs } = asked;
  const cpuNow = shipped.cpuMs();
  seen.push({ turn, ...latest, cpuMs: cpuNow - cpuBefore });
  cpuBefore = cpuNow;
  shipped.model.requests.length = 0;
  if (turn === limits.turnsPerCall) {
    const tools = [{ name: "write", input: { path: "src/greeting.txt", content: "Hello\n" } }];
    return { tools, result: { summary: "Mended the greeting." } };
  }
  assert(turn === 1 || (outputs[0]?.text.length ?? 0) >= fileBytes, "The file was not read");
  return { text: prose(replyBytes), tools: [{ name: "read", input: { path: sourcePath(turn) } }] };
};

await installShipped();
await using shipped = await serve((asked) => (asked.role === "developer" ? developer : wellBehaved)(asked));
for (let call = 0; call < calls; call++) {
  const repository = await makeRepository(shipped, limits.turnsPerCall, fileBytes);
  await driveTo(shipped, await startRun(shipped, repository, "Mend the greeting"), "review");
}
assert.equal(seen.length, calls * limits.turnsPerCall);

const spans = [
  [5, 24],
  [41, 60],
  [91, 110],
  [181, 200],
  [5, 200],
] as const;
printTable(
  ["Turns", "Request, KB", "p50, ms", "p95, ms", "CPU a turn, ms"],
  spans.map(([first, last]) => {
    const within = seen.filter(({ turn }) => turn >= first && turn <= last);
    const gaps = within.map(({ gapMs }) => gapMs);
    const kilobytes = median(within.map(({ bytes }) => bytes / 1000));
    const cpuMs = median(within.map((turn) => turn.cpuMs));
    return [`${first} to ${last}`, kilobytes, median(gaps), percentile(gaps, 95), cpuMs];
  }),
);
