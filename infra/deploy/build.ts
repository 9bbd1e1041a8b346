// Writes what infra/ deploys into the folder that it is given.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { timerMachine } from "@sluice/aws/step-functions/names";
import { bundleFunctions } from "@sluice/functions/build/bundle";
import { packRunner } from "@sluice/functions/build/runner-archive";
import { compile, timerDefinition } from "@sluice/workflows/asl/compile";
import { allGraphs } from "@sluice/workflows/graphs";

import { addConsole } from "./console.ts";

const folder = process.argv[2];
if (!folder) throw new Error("Name the folder to build into.");

const targets = { step: "{{step}}", turn: "{{turn}}", sweep: "{{sweep}}" };
const machines = Object.fromEntries(allGraphs(null).map((graph) => [graph.name, compile(graph, targets)]));
machines[timerMachine] = timerDefinition(targets);

await bundleFunctions(join(folder, "functions"));
await addConsole(join(folder, "functions"));
await writeFile(join(folder, "runner.sha256"), packRunner(join(folder, "runner.tgz")));
await writeFile(join(folder, "machines.json"), JSON.stringify(machines));
