import { idOf } from "@sluice/service/access/credentials";
import { expect, it } from "vitest";
import { passMinutes } from "../agents/support.ts";
import { startWorld } from "../support/world.ts";

const day = 24 * 60;

it("removes a credential once it has expired and an idempotency record after a week, but never a key", async () => {
  const { backend, agent, admin } = await startWorld();
  const create = () => agent.createFlow({ summary: "Totals" }, { idempotencyKey: "one" });
  const { flowId } = await create();
  const session = admin.headers.cookie.split("=")[1];
  const rowsOfSession = () => backend.service.store.list(`credential/${idOf(session).sha256}`);
  expect(await rowsOfSession()).toHaveLength(1);

  passMinutes(6 * day);
  await backend.restart();
  expect((await create()).flowId).toBe(flowId);

  passMinutes(400 * day);
  await backend.restart();
  expect(await rowsOfSession()).toEqual([]);
  expect((await create()).flowId).not.toBe(flowId);
});
