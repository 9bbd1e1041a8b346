import { request as forward } from "node:http";
import { expect, it } from "vitest";
import { startWorld } from "../../support/world.ts";
import { machineIn } from "../machine.ts";
import { installed, serve } from "./support.ts";

it.each(["stdio", "http"])("the MCP inspector lists and calls the tools over %s", async (transport) => {
  const world = await startWorld();
  const { spawn, key } = await machineIn(world);
  const target = {
    stdio: ["sluice", "mcp", "-e", `SLUICE_URL=${world.url}`, "-e", `SLUICE_KEY=${key}`],
    http: [`${world.url}/mcp`, "--header", `Authorization: Bearer ${key}`],
  }[transport];
  async function inspect(...args) {
    const { stdout, stderr, exitCode } = await spawn(installed(".bin/mcp-inspector"), [
      "--cli",
      ...target,
      ...args,
    ]);
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  expect((await inspect("--method", "tools/list")).tools.map(({ name }) => name)).toContain("flow_update");
  const input = ["--tool-arg", "summary=Round totals", "--tool-arg", 'acceptanceCriteria=["Rounds up"]'];
  const { structuredContent } = await inspect(
    "--method",
    "tools/call",
    "--tool-name",
    "flow_create",
    ...input,
  );
  expect((await world.agent.getFlow({ flowId: structuredContent.flowId })).acceptanceCriteria).toHaveLength(
    1,
  );
});

// The suite's other scenarios need its own sample tools, or resources, prompts, logging or sessions.
const scenarios = ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"];

it.each(scenarios)("passes the conformance scenario %s", async (scenario) => {
  const world = await startWorld();
  const { spawn } = await machineIn(world);
  // The suite cannot send a key, so this adds one. Only its own address is replaced with the service's.
  const relay = await serve(({ method, headers }, body, response) => {
    const [own, service] = [relay, world.url].map((url) => new URL(url).host);
    const renamed = Object.entries(headers).map(([name, value]) => [name, value.replace(own, service)]);
    const options = { method, headers: { ...Object.fromEntries(renamed), ...world.agent.headers } };
    forward(`${world.url}/mcp`, options, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end(body);
  });

  const { stdout, exitCode } = await spawn(installed(".bin/conformance"), [
    "server",
    "--url",
    `${relay}/mcp`,
    "--scenario",
    scenario,
  ]);
  expect(exitCode, stdout).toBe(0);
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});
