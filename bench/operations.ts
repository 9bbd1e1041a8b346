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
import { callTool, installShipped } from "./shipped/service.ts";

const cases: Cases = { ...changeCases, ...taskFlowCases, ...teamCases };
assert.deepEqual(Object.keys(cases).sort(), Object.keys(operations).sort(), "Give each operation a case.");
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cases);

async function trial(name: OperationName, project: Project, via: "REST" | "MCP"): Promise<number> {
  const { asPerson, input: prepare, tool, after } = cases[name] as Case<OperationName>;
  const client = asPerson ? project.person : project.agent;
  const input = await prepare(project);
  let output: never | undefined;
  const milliseconds = await timed(async () => {
    if (via === "MCP" && tool) await callTool(client, tool[0], { ...input, ...tool[1] });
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
  const ways = one.tool ? (["REST", "MCP"] as const) : (["REST"] as const);
  const trials = ways.flatMap((via) => [usual, large].map((project) => () => trial(name, project, via)));
  const effort = { forMs: 200 * trials.length, minRounds: 9 };
  const [rest = NaN, restLarge = NaN, mcp = NaN, mcpLarge = NaN] = await compare(trials, effort).catch(
    (error) => {
      // The others are still worth having.
      console.error(`${name} failed: ${error}`);
      process.exitCode = 1;
      return [];
    },
  );
  rows.push([`\`${name}\``, rest, restLarge, mcp, mcpLarge, Math.max(mcp / rest, mcpLarge / restLarge)]);
}
printTable(["p50, ms", "REST", "REST, 10 times", "MCP", "MCP, 10 times", "MCP / REST, worse size"], rows);
printLeftOut(cases);
console.log(`\nThe usual size: ${JSON.stringify(usual.size)}`);
