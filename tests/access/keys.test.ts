import { createApi } from "@sluice/api/app";
import { createClient } from "@sluice/client/client";
import { fingerprintOf, newToken } from "@sluice/service/access/credentials";
import { expect, it } from "vitest";
import { startWorld } from "../support/world.ts";
import { outcomeOf } from "./support.ts";

it("shows a key's secret once and stores it nowhere, even for a repeated request", async () => {
  const { backend, admin } = await startWorld();
  const written = backend.recordWrites();
  const create = () => admin.createKey({ name: "a-named-key" }, { idempotencyKey: "once" });
  const { secret, keyId } = await create();
  await expect(create()).rejects.toMatchObject({ code: "conditions_unmet", details: { keyId } });
  expect((await admin.listKeys({})).items.filter(({ name }) => name === "a-named-key")).toHaveLength(1);
  expect(written()).toContain("a-named-key");
  expect(written()).not.toContain(secret);
});

it("keeps a key from all but its owner and the admins", async () => {
  const { url, admin, person, agentOf } = await startWorld();
  const sibling = await agentOf("member-1");
  const [member, approver] = [await person("member"), await person("approver")];
  for (const revoker of [member, admin]) {
    const { keyId, secret } = await member.createKey({ name: "mine" });
    const agent = createClient({ url, key: secret });
    expect((await approver.listKeys({})).items).toEqual([]);
    expect(await outcomeOf(approver.revokeKey({ keyId }))).toBe("not_found");
    expect(await outcomeOf(sibling.revokeKey({ keyId }))).toBe("not_found");
    expect(await agent.getMe({})).toMatchObject({ kind: "agent", owner: { id: "member-1" } });
    await revoker.revokeKey({ keyId });
    expect(await outcomeOf(agent.getMe({}))).toBe("unauthenticated");
  }
});

it("adopts a key by its hash once, so that nobody can take over another's", async () => {
  const { url, admin, person } = await startWorld();
  const key = newToken();
  const request = { name: "laptop", ...fingerprintOf(key) };
  await (await person("member")).authorizeKey(request);
  expect(await outcomeOf(admin.authorizeKey(request))).toBe("conditions_unmet");
  expect(await createClient({ url, key }).getMe({})).toMatchObject({
    kind: "agent",
    owner: { id: "member-1" },
  });
});

it("ends a flow's runner token with the key that asked for it", async () => {
  const { url, admin } = await startWorld();
  const { keyId, secret } = await admin.createKey({ name: "laptop" });
  const agent = createClient({ url, key: secret });
  const { flowId } = await agent.createFlow({ summary: "Mine" });
  const runner = createClient({ url, key: (await agent.createFlowRunnerToken({ flowId })).secret });
  expect(await runner.claimJob({})).toEqual({ job: null });
  await admin.revokeKey({ keyId });
  expect(await outcomeOf(runner.claimJob({}))).toBe("unauthenticated");
});

it("takes no session as a key, and no key as a session", async () => {
  const { url, admin } = await startWorld();
  const session = admin.headers.cookie.split("=")[1];
  const { secret } = await admin.createKey({ name: "agent" });
  expect(await outcomeOf(createClient({ url, key: session }).getMe({}))).toBe("unauthenticated");
  expect(await outcomeOf(createClient({ url, session: secret }).getMe({}))).toBe("unauthenticated");
  expect(await outcomeOf(createClient({ url, key: secret, session }).listKeys({}))).toBe("human_required");
});

it("limits a credential across processes until the minute ends, and no other credential", async () => {
  const { url, backend, admin, agent } = await startWorld();
  let now = Math.floor(Date.now() / 60_000) * 60_000 + 15_000;
  const service = { ...backend.service, now: () => now };
  const apis = [0, 1].map(() =>
    createApi(service, { origins: [url], checkHost: false, requestsPerMinute: 120 }),
  );
  async function ask({ headers }, turn = 0) {
    const response = await apis[turn % 2].request("/v1/me", { headers });
    await service.background.settled();
    return response;
  }

  for (let turn = 0; turn < 120; turn++) expect((await ask(agent, turn)).status).toBe(200);
  for (let turn = 0; turn < 4; turn++) await ask(agent, turn);
  for (const refused of [await ask(agent, 0), await ask(agent, 1)]) {
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "45"]);
  }
  expect((await ask(admin)).status).toBe(200);
  now += 45_000;
  expect((await ask(agent)).status).toBe(200);
});
