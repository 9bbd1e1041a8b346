import { tools } from "@sluice/api/mcp/tools";
import { pathParameters } from "@sluice/core/operations/operation";
import { operations } from "@sluice/core/operations/operations";
import { Settings } from "@sluice/core/settings/settings";
import { postMcp } from "../agents/support.ts";
import { inputMaker, jsonSchemaOf } from "./inputs.ts";
import { randomFrom } from "./random.ts";
import { startSubjects } from "./subjects.ts";

const otherRoutes = `GET /v1/blobs/:sha256, PUT /v1/blobs/:sha256, GET /v1/flows/:flowId/mockup, POST /mcp,
  POST /v1/sign-in, POST /v1/runner-ticket, POST /v1/slack/:project, GET /v1/slack/:project/manifest,
  POST /v1/github/webhooks/:project, GET /assets/:name, GET /flows/:flowId`.split(/,\s+/);

function plainRoute(name) {
  const [method, path] = name.split(" ");
  const required = [...pathParameters({ path }), "token", "ticket"];
  const properties = Object.fromEntries(required.map((field) => [field, { type: "string" }]));
  return { name, method, path, schema: { type: "object", properties, required } };
}

export const targets = [
  ...Object.entries(operations).map(([name, operation]) => ({
    name,
    ...operation,
    // Its own input is any patch.
    schema: jsonSchemaOf(name === "updateSettings" ? Settings : operation.input),
  })),
  ...tools.map(({ name, input }) => ({ name, schema: jsonSchemaOf(input) })),
  ...otherRoutes.map(plainRoute),
];

/** The more there is to get wrong, the more calls. */
const schedule = targets.flatMap((target) => {
  const weight = Math.ceil(Math.sqrt(JSON.stringify(target.schema).length) / 15);
  return Array(weight).fill(target);
});

const waits = ["wait", "timeout_seconds", "seconds"];
const brokenEscapes = ["%", "%zz", "%E0%A4%A", "%ED%A0%80", "%00", "%2F", "%C0%80"];
const shown = (value) =>
  JSON.stringify(value)
    ?.replace(/(.{1,6}?)\1{30,}/g, "$1…")
    .slice(0, 700);

/** Calls every route and tool at least `rounds` times. Gives the faults that it met, and the names of those that accepted a call. */
export async function fuzz(seed, rounds) {
  const random = randomFrom(seed);
  const { pick, chance } = random;
  const { world, callers, choose, learn } = await startSubjects(random);
  const [faults, accepted] = [[], new Set()];

  function inUrl(value) {
    if (chance(0.02)) return pick(brokenEscapes);
    return encodeURIComponent(
      (typeof value === "string" ? value : (JSON.stringify(value) ?? "x")).toWellFormed(),
    );
  }

  async function callRoute({ method, path, output }, input, { headers }) {
    const fields = Object.entries(input ?? {}).filter(([name]) => !pathParameters({ path }).includes(name));
    const query = method === "GET" ? `?${fields.map((pair) => pair.map(inUrl).join("=")).join("&")}` : "";
    const address = world.url + path.replace(/:(\w+)/g, (_, name) => inUrl(input?.[name])) + query;
    const response = await fetch(address, {
      method,
      headers: { ...headers, ...(chance(0.1) && { "idempotency-key": "k".repeat(pick([1, 5000])) }) },
      body: method === "GET" ? undefined : JSON.stringify(Object.fromEntries(fields)),
      redirect: "manual",
    });
    const reply = await response.json().catch(() => null);
    // A path such as `..` leads to another route.
    const isOurs = response.ok && !/\/\.{0,2}(\/|\?|$)/.test(address.slice(world.url.length));
    const misfit = isOurs && output?.safeParse(reply).error?.issues;
    return { reply, isAccepted: response.ok, fault: response.status >= 500 ? reply : misfit };
  }

  async function callTool({ name }, input, caller) {
    const response = await postMcp(caller, { method: "tools/call", params: { name, arguments: input } });
    const { result, error } = await response.json();
    const reply = result?.structuredContent;
    const isFault = response.status >= 500 || ["internal", "unavailable"].includes(reply?.error?.code);
    return { reply, isAccepted: result && !result.isError, fault: isFault && (error ?? reply) };
  }

  for (let round = 0; round < rounds; round++) {
    for (const target of schedule.toSorted(() => random.below(3) - 1)) {
      const { make, spoil } = inputMaker(random, await choose(target));
      const input = chance(0.3) ? spoil(make(target.schema)) : make(target.schema);
      for (const field of waits.filter((name) => name in (target.schema.properties ?? {}))) {
        if (typeof input === "object" && input && !Array.isArray(input)) input[field] = 0;
      }
      const caller = /Job|Ended/.test(target.name) ? callers.runner : pick(callers.others);
      const { reply, isAccepted, fault } = await (target.path ? callRoute : callTool)(target, input, caller);
      if (isAccepted) accepted.add(target.name);
      learn(reply);
      const logged = world.faults
        .splice(0)
        .map(({ message, error }) => `${message}: ${error?.stack?.slice(0, 700)}`);
      if (fault || logged.length > 0)
        faults.push(`${target.name} ${shown(input)}: ${logged[0] ?? shown(fault)}`);
    }
  }
  return { faults, accepted };
}
