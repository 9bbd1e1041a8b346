import { randomBytes } from "node:crypto";
import { blobPartBytes } from "@sluice/core/operations/console";
import { httpBlobs } from "@sluice/runner/http-dispatcher";
import { expect, it } from "vitest";
import { joinProject, startWorld } from "../support/world.ts";

const titles = ({ items }) => items.map((flow) => flow.summary ?? flow.flow_id);

it("finds flows of both kinds by their words, in this project only", async () => {
  const { admin, agent, backend } = await startWorld();
  await agent.createFlow({ summary: "Rename the Café category" });
  await agent.createTaskFlow({ flow_id: "Audit the cafe" });
  await Promise.all(Array.from({ length: 9 }, () => agent.createFlow({ summary: "Filler" })));
  await (await joinProject(backend)).agent.createFlow({ summary: "Another cafe" });

  const found = (q) => expect.poll(async () => titles(await admin.searchFlows({ q })));
  await found("CAFÉ").toEqual(["Audit the cafe", "Rename the Café category"]);
  await found("category admin-1 rename").toEqual(["Rename the Café category"]);
  await found("sl-1").toEqual(["Rename the Café category"]);

  const first = await admin.searchFlows({ q: "cafe", limit: 1 });
  const second = await admin.searchFlows({ q: "cafe", limit: 1, cursor: first.nextCursor });
  expect([...titles(first), ...titles(second), second.nextCursor]).toEqual([
    "Audit the cafe",
    "Rename the Café category",
    null,
  ]);
});

it("has a pulse that only the project's own flows move", async () => {
  const { admin, agent, backend } = await startWorld();
  const quiet = await admin.getPulse({});
  await (await joinProject(backend)).agent.createFlow({ summary: "Elsewhere" });
  expect(await admin.getPulse({})).toEqual(quiet);

  const { flowId } = await agent.createFlow({ summary: "Here" });
  await expect.poll(() => admin.getPulse({})).not.toEqual(quiet);
  const created = await admin.getPulse({});
  await agent.cancelFlow({ flowId });
  await expect.poll(() => admin.getPulse({})).not.toEqual(created);
});

it("gives the graphs' shapes, and a blob in parts", async () => {
  const { admin } = await startWorld();
  const { items } = await admin.listGraphs({});
  expect(items.find(({ name }) => name === "pipeline").nodes).toContainEqual({
    name: "triage",
    next: ["intake"],
  });

  const bytes = randomBytes(blobPartBytes + 5);
  const { sha256 } = await httpBlobs(admin).upload(bytes);
  const parts = await Promise.all([0, 1].map((part) => admin.readBlobPart({ sha256, part })));
  expect(parts.map(({ isLast }) => isLast)).toEqual([false, true]);
  expect(Buffer.concat(parts.map(({ base64 }) => Buffer.from(base64, "base64"))).equals(bytes)).toBe(true);
});
