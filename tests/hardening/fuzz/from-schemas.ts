import { tools } from "@sluice/api/mcp/tools";
import { operations } from "@sluice/core/operations/operations";
import { Settings } from "@sluice/core/settings/settings";
import { randomFrom } from "../random.ts";
import { callTool, faultsOf, outcomeOf, routeOf, sendTo } from "./calls.ts";
import { inputMaker, jsonSchemaOf } from "./inputs.ts";
import { startSubjects } from "./subjects.ts";

const targets = [
  ...Object.entries(operations).map(([name, operation]) => ({
    name,
    ...operation,
    // Its own input is any patch.
    schema: jsonSchemaOf(name === "updateSettings" ? Settings : operation.input),
  })),
  ...tools.map(({ name, input }) => ({ name, schema: jsonSchemaOf(input) })),
];

/** The more there is to get wrong, the more calls. */
const schedule = targets.flatMap((target) => {
  const weight = Math.ceil(Math.sqrt(JSON.stringify(target.schema).length) / 15);
  return Array(weight).fill(target);
});

const waits = ["wait", "timeout_seconds", "seconds"];
const maxFurtherCalls = 200;

const labelOf = (target) => (target.path ? routeOf(target) : target.name);

/**
 * Calls every operation and tool at least `rounds` times, and those that are `wanted` on until each has accepted a call.
 * Gives the faults that it met, and the routes and tools that accepted one.
 */
export async function fuzzFromSchemas(seed, rounds, wanted = []) {
  const random = randomFrom(seed);
  const { pick, chance } = random;
  const { world, callers, choose, learn } = await startSubjects(random);
  const [faults, accepted] = [[], new Set()];

  async function call(target) {
    const { make, spoil } = inputMaker(random, await choose(target));
    const input = chance(0.3) ? spoil(make(target.schema)) : make(target.schema);
    for (const field of waits.filter((name) => name in (target.schema.properties ?? {}))) {
      if (typeof input === "object" && input && !Array.isArray(input)) input[field] = 0;
    }
    const caller = /Job|Ended/.test(target.name) ? callers.runner : pick(callers.others);
    const { reply, isAccepted, fault } = target.path
      ? await outcomeOf(await sendTo(world.url, target, input, caller, random), target)
      : await callTool(target.name, input, caller);
    if (isAccepted) accepted.add(labelOf(target));
    learn(reply);
    faults.push(...faultsOf(world, target.name, input, fault));
  }

  for (let round = 0; round < rounds; round++) {
    for (const target of schedule.toSorted(() => random.below(3) - 1)) await call(target);
  }
  for (const target of targets.filter((each) => wanted.includes(labelOf(each)))) {
    for (let left = maxFurtherCalls; left > 0 && !accepted.has(labelOf(target)); left--) await call(target);
  }
  return { faults, accepted };
}
