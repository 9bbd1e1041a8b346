import { sweep } from "@sluice/service/effect/deliver";
import { expect, it } from "vitest";
import { passMinutes } from "../agents/support.ts";
import { flowWhen } from "../support/world.ts";
import { eventually, startTeam } from "./support.ts";
import { deliverToTwo, expectOnePullEach } from "./two-repositories.ts";

const refusal = (status, headers, message = "Forbidden") => Response.json({ message }, { status, headers });

const problemOf = ({ admin }, { flowId }) =>
  eventually(async () => {
    const pulls = await admin.getPullRequests({ flowId });
    expect(pulls.problem).toContain("rate limit");
    return pulls;
  });

async function after(minutes, { backend: { service } }) {
  await service.background.settled();
  passMinutes(minutes);
  await sweep(service);
  await service.background.settled();
}

it.each([
  ["its retry-after", 10, () => refusal(429, { "retry-after": "600" })],
  [
    "its reset time",
    30,
    () => {
      const reset = String(Math.ceil(Date.now() / 1000) + 1800);
      return refusal(403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset });
    },
  ],
  ["a minute, if it names no time", 1, () => refusal(403, {}, "You have exceeded a secondary rate limit")],
])("asks a limiting GitHub nothing until %s, whatever webhooks come", async (_, minutes, limited) => {
  const team = await startTeam();
  const { hub, agent } = team;
  hub.pulls.push({ number: 1, head: "main", base: "main", state: "open", merged_at: null });
  const flow = await agent.createFlow({ summary: "By an agent" });
  await agent.updateFlow({ flowId: flow.flowId, prUrl: `${hub.url}/${hub.name}/pull/1` });
  await flowWhen(agent, flow.flowId, ({ prState }) => prState === "open");
  await after(0, team);

  let requests = 0;
  hub.intercept = () => (requests++ === 0 ? limited() : undefined);
  await team.webhook("edited");
  await problemOf(team, flow);
  hub.pulls[0].state = "closed";
  await team.webhook("closed");
  await after(minutes - 0.5, team);
  expect(requests).toBe(1);

  await after(1, team);
  await flowWhen(agent, flow.flowId, ({ prState }) => prState === "closed");
  expect((await team.admin.getPullRequests({ flowId: flow.flowId })).problem).toBeNull();
});

it("opens a pull request in each of two repositories, with LFS pointers, though a limit falls between them", async () => {
  const team = await deliverToTwo();
  const { admin, hub, flow } = team;
  await team.link(admin, { id: 11, login: "admin-1" });
  let refused = 0;
  hub.intercept = (method, path) => {
    if (refused === 0 && !(method === "POST" && path.endsWith("/site/pulls"))) return undefined;
    refused++;
    return refusal(403, { "retry-after": "120" });
  };
  await admin.openPullRequest({ flowId: flow.flowId });
  expect(await problemOf(team, flow)).toMatchObject({ opening: true, items: [{ repository: "acme/shop" }] });
  await after(1, team);
  expect(refused).toBe(1);

  hub.intercept = undefined;
  await after(1.1, team);
  const verified = { check: { state: "success" } };
  await eventually(async () =>
    expect(await admin.getPullRequests({ flowId: flow.flowId })).toMatchObject({
      opening: false,
      problem: null,
      items: [verified, { repository: "acme/site", ...verified }],
    }),
  );
  expectOnePullEach(team);
});
