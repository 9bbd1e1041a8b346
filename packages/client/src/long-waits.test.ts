import { expect, it } from "vitest";
import { sparingLongWaits } from "./long-waits.ts";

function idleService() {
  const service = { time: 0, heldSeconds: 0, reply: { job: null } };
  const clock = {
    now: () => service.time,
    async pause(ms) {
      service.time += ms;
    },
  };
  async function hold({ wait }) {
    service.time += wait * 1000;
    service.heldSeconds += wait;
    return service.reply;
  }
  const call = sparingLongWaits(hold, clock);
  async function heldBy(input) {
    const before = service.heldSeconds;
    await call(input);
    return service.heldSeconds - before;
  }
  async function idleFor(ms) {
    for (const end = service.time + ms; service.time < end; ) await call({ wait: 25 });
  }
  return { service, heldBy, idleFor };
}

it("has the service hold a day's wait open for only its first minutes", async () => {
  const { service, idleFor } = idleService();
  await idleFor(86_400_000);
  expect(service.heldSeconds).toBe(125);
});

it("waits in the service again after news, or for another question", async () => {
  const { service, heldBy, idleFor } = idleService();
  await idleFor(600_000);
  service.reply = { job: "one" };
  expect([await heldBy({ wait: 25 }), await heldBy({ wait: 25 })]).toEqual([0, 25]);

  await idleFor(600_000);
  expect(await heldBy({ wait: 25, after: 2 })).toBe(25);
});
