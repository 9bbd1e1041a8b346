import { randomUUID } from "node:crypto";
import { uploadBlob } from "@sluice/client/blobs";
import { createClient } from "@sluice/client/client";
import { operations } from "@sluice/core/operations/operations";
import { idOf } from "@sluice/service/access/credentials";
import { expect, it } from "vitest";
import { joinProject, startWorld } from "../support/world.ts";
import { sampleOf } from "./sample.ts";
import { outcomeOf } from "./support.ts";
import { whoMay } from "./who-may.ts";

const table = Object.entries(operations);
const refusals = ["unauthenticated", "forbidden", "human_required"];
const marker = "private-to-the-project";

/** One of each principal, with keys made as a user would make them. */
async function principalsOf({ url, person }, suffix = "1") {
  const [viewer, member, approver, admin] = await Promise.all(
    ["viewer", "member", "approver", "admin"].map((role) => person(role, `${role}-${suffix}`)),
  );
  const holder = async (made) => createClient({ url, key: (await made).secret });
  const { flowId } = await member.createFlow({ summary: "For the runner" });
  return {
    viewer,
    member,
    approver,
    admin,
    agent: await holder(member.createKey({ name: "agent" })),
    runner: await holder(admin.createRunnerToken({ name: "runner" })),
    flowRunner: await holder(member.createFlowRunnerToken({ flowId })),
  };
}

/** Real things for an input to name, by field. */
function thingsOf({ member, admin }) {
  return {
    flowId: async () => (await member.createFlow({ summary: marker })).flowId,
    flow_id: async () => (await member.createTaskFlow({ flow_id: randomUUID(), description: marker })).id,
    decisionId: async () =>
      (await admin.createDecision({ title: marker, text: marker, globs: ["records/**"] })).decisionId,
    keyId: async () => (await member.createKey({ name: marker })).keyId,
    personId: async () =>
      (await admin.invitePerson({ email: `${marker}-${randomUUID()}@example.com`, role: "viewer" })).personId,
    async sha256() {
      const text = marker + randomUUID();
      await uploadBlob(member, { ...idOf(text), bytes: text.length }, new Blob([text]));
      return idOf(text).sha256;
    },
  };
}

it("names every operation in who-may.ts, and no other", () => {
  expect([...whoMay.keys()].sort()).toEqual(Object.keys(operations).sort());
});

it("lets each operation be used by those who may, and by nobody else", async () => {
  const world = await startWorld();
  const principals = await principalsOf(world);
  const strangers = {
    nobody: createClient({ url: world.url }),
    guesser: createClient({ url: world.url, key: "guess" }),
  };

  for (const [name, operation] of table) {
    const input = await sampleOf(operation.input, thingsOf(principals));
    const admitted = [];
    for (const [who, client] of Object.entries({ ...strangers, ...principals })) {
      const outcome = await outcomeOf(client[name](input));
      expect.soft(["internal", "unavailable"], `${name} as ${who}`).not.toContain(outcome);
      if (!refusals.includes(outcome)) admitted.push(who);
    }

    expect.soft(operation.input.safeParse(input).error, `the sample for ${name}`).toBeUndefined();
    expect.soft(admitted.sort(), name).toEqual(whoMay.get(name)?.toSorted());
  }
});

it("shows and changes nothing for another project, whatever ids it has learnt", async () => {
  const world = await startWorld();
  const { url, project } = world;
  const insiders = await principalsOf(world);
  const outsiders = await principalsOf(await joinProject(world.backend), "outside");
  await insiders.admin.setSecret({ name: "A_SAMPLE", value: marker });
  const things = {};
  for (const [field, make] of Object.entries(thingsOf(insiders))) things[field] = await make();
  const known = Object.fromEntries(Object.entries(things).map(([field, id]) => [field, () => id]));
  const written = world.backend.recordWrites();

  for (const [name, operation] of table) {
    // A task flow of the outsider's own, named as that id, would answer in its place.
    const input = await sampleOf(
      operation.input,
      name === "createTaskFlow" ? { change_id: known.flowId } : known,
    );
    const namesTheirs = /:(flowId|flow_id|decisionId|keyId|personId)|:sha256\/download/.test(operation.path);
    const expected = [...refusals, operation.input.safeParse(input).success ? "not_found" : "invalid_input"];
    for (const who of ["admin", "agent", "runner"]) {
      const reply = await outsiders[who][name](input).catch((error) => error);
      expect.soft(JSON.stringify(reply), `${name} as ${who}`).not.toContain(marker);
      if (namesTheirs) expect.soft(expected, `${name} as ${who}`).toContain(reply.code);
    }
    const session = outsiders.admin.headers.cookie.split("=")[1];
    expect
      .soft(await outcomeOf(createClient({ url, session, project })[name](input)), name)
      .toBe("forbidden");
  }
  expect(written()).not.toContain(project);

  const blob = (client) => fetch(`${url}/v1/blobs/${things.sha256}`, { headers: client.headers });
  expect((await blob(outsiders.admin)).status).toBe(404);
  expect(await (await blob(insiders.viewer)).text()).toContain(marker);
});

it("refuses every write that comes with a person's cookie from another origin, or from none", async () => {
  const { url, admin } = await startWorld();
  const { origin: _, ...withoutOrigin } = admin.headers;
  const writes = [...Object.values(operations), { method: "PUT", path: "/v1/blobs/:sha256" }];
  for (const { method, path } of writes.filter((operation) => operation.method !== "GET")) {
    for (const origin of [undefined, "null", "http://127.0.0.1:1", `${url}.x.invalid`]) {
      const response = await fetch(url + path, {
        method,
        headers: { ...withoutOrigin, ...(origin && { origin }) },
      });
      expect.soft((await response.json()).error, `${method} ${path} from ${origin}`).toMatchObject({
        code: "forbidden",
        message: expect.stringContaining("Origin"),
      });
    }
  }
});
