// Times every operation over REST, and over MCP where it is a tool, at the usual size and at ten times it.
// Usage: npm run bench:operations -- [operation...]
import { strict as assert } from "node:assert";
import { type OperationName, operations } from "@sluice/core/operations/operations";
import type { Case, Cases } from "./operations/case.ts";
import { changeCases } from "./operations/changes.ts";
import { taskFlowCases } from "./operations/task-flows.ts";
import { teamCases } from "./operations/team.ts";
import { compare, printLeftOut, printTable, timed } from "./shipped/figures.ts";
import { type Project, projectAt } from "./shipped/project.ts";
import { callTool, installShipped, mcpRevisions } from "./shipped/service.ts";

const cases: Cases = { ...changeCases, ...taskFlowCases, ...teamCases };
assert.deepEqual(Object.keys(cases).sort(), Object.keys(operations).sort(), "Give each operation a case.");
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cases);

type Via = "REST" | (typeof mcpRevisions)[number];

async function trial(name: OperationName, project: Project, via: Via): Promise<number> {
  const { asPerson, input: prepare, tool, after } = cases[name] as Case<OperationName>;
  const client = asPerson ? project.person : project.agent;
  const input = await prepare(project);
  let output: never | undefined;
  const milliseconds = await timed(async () => {
    if (via !== "REST" && tool) await callTool(client, tool[0], { ...input, ...tool[1] }, via);
    else output = (await client[name](input as never)) as never;
  });
  await after?.(project, input, output);
  return milliseconds;
}

await installShipped();
await using usual = await projectAt(1);
await using large = await projectAt(10);

const rows: (string | number)[][] = [];
for (const name of chosen as OperationName[]) {
  const one = cases[name] ?? assert.fail(`There is no operation ${name}.`);
  if (typeof one === "string") continue;
  const ways: Via[] = one.tool ? ["REST", ...mcpRevisions] : ["REST"];
  const trials = ways.flatMap((via) => [usual, large].map((project) => () => trial(name, project, via)));
  const effort = { forMs: 200 * trials.length, minRounds: 9 };
  const [rest = NaN, restLarge = NaN, ...mcp] = await compare(trials, effort).catch((error) => {
    // The others are still worth having.
    console.error(`${name} failed: ${error}`);
    process.exitCode = 1;
    return [];
  });
  const ratios = mcp.map((time, at) => time / (at % 2 === 0 ? rest : restLarge));
  rows.push([`\`${name}\``, rest, restLarge, ...(mcp.length > 0 ? [...mcp, Math.max(...ratios)] : [])]);
}
const columns = ["REST", ...mcpRevisions.map((revision) => `MCP ${revision}`)].flatMap((way) => [
  way,
  "10 times",
]);
printTable(["p50, ms", ...columns, "MCP / REST, at worst"], rows);
printLeftOut(cases);
console.log(`\nThe usual size: ${JSON.stringify(usual.size)}`);
