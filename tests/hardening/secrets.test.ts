import { inspect } from "node:util";
import { typoRequest } from "@sluice/testkit/pipeline/script";
import { expect, inject, it } from "vitest";
import { eventually, startTeam, webhookSecret } from "../github/support.ts";
import { startSlackWorld } from "../slack/support.ts";
import { allEvents, flowWhen } from "../support/world.ts";
import { filesIn, leaksOf } from "./leaks.ts";

const projectSecret = "dummy-npm/token+0123456789";
const showAll = 'env; printf %s "$NPM_TOKEN" | base64';
const files = {
  "src/greeting.txt": "Helo\n",
  "check.sh": `${showAll}; grep -q Hello src/greeting.txt\n`,
  "sluice.json": JSON.stringify({ setup: showAll }),
};

function developer({ turn }) {
  const mend = { name: "write", input: { path: "src/greeting.txt", content: "Hello\n" } };
  return turn === 1
    ? { tools: [mend, { name: "run", input: { command: showAll } }] }
    : { result: { summary: "Done" } };
}

async function histories(world) {
  const { allExecutions, historyOf } = await import("../aws/support/executions.ts");
  return Promise.all((await allExecutions(world)).map(historyOf));
}

it("no secret shows anywhere, though commands print them and outside services quote them", async () => {
  const roles = { developer };
  const team = await startSlackWorld({
    start: ({ outside }) => startTeam({ roles, files, outside }),
  });
  const { admin, agent, hub, slack, scripted, backend } = team;
  const written = backend.recordWrites();
  const once = (idempotencyKey) => ({ idempotencyKey });
  await admin.setSecret({ name: "NPM_TOKEN", value: projectSecret }, once("secret"));
  const key = await admin.createKey({ name: "planted" }, once("key"));
  const runnerToken = await admin.createRunnerToken({ name: "planted" }, once("runner"));
  await team.link(admin, { id: 11, login: "admin-1" });

  const start = { repository: hub.name, branch: "main", request: typoRequest, headless: true };
  const verified = await team.toReview(await admin.startRunOnBranch(start));
  const flowToken = await admin.createFlowRunnerToken({ flowId: verified.flowId }, once("flow"));
  let outages = 1;
  hub.intercept = (method, path) =>
    method === "POST" && path.endsWith("/pulls") && outages-- > 0
      ? new Response(null, { status: 502 })
      : undefined;
  await team.open(verified);

  // Some gateways quote the key that they refuse.
  roles.triager = () => ({ error: { status: 401, message: `Invalid key: ${scripted.apiKey}` } });
  const halted = await flowWhen(
    admin,
    (await admin.startRunOnBranch(start)).flowId,
    ({ haltedBy }) => haltedBy,
  );
  await eventually(() => expect(JSON.stringify(slack.messages)).toContain("refused the key"));

  const secrets = {
    projectSecret,
    webhookSecret,
    modelKey: scripted.apiKey,
    agentKey: agent.headers.authorization.split(" ")[1],
    session: admin.headers.cookie.split("=")[1],
    newKey: key.secret,
    runnerToken: runnerToken.secret,
    flowToken: flowToken.secret,
    slackToken: slack.botToken,
    slackSigningSecret: slack.signingSecret,
    gitHubAppKey: hub.app.privateKey.split("\n")[2],
    ...Object.fromEntries([...hub.tokens.keys()].map((token, number) => [`gitHubToken${number}`, token])),
  };
  const flows = [verified, halted].map(({ flowId }) => ({ flowId }));
  const places = {
    log: inspect(team.faults, { depth: null, maxStringLength: null }),
    views: await Promise.all(flows.map((flow) => admin.getFlow(flow))),
    events: await Promise.all(flows.map(({ flowId }) => allEvents(admin, flowId))),
    evidence: await admin.listEvidence(flows[0]),
    prompts: scripted.requests.map(({ request }) => request),
    slack: slack.messages,
    gitHub: [hub.pulls, hub.statuses],
    // Transcripts and whole outputs are among what is stored.
    ...(inject("aws")
      ? { stored: written(), histories: await histories(team) }
      : filesIn(backend.dataFolder)),
  };
  expect(leaksOf(secrets, places)).toEqual([]);
  // The commands did print it.
  expect(leaksOf({ mask: "NPM_TOKEN=[secret NPM_TOKEN]" }, places)).toContain("mask in prompts");
});
