import { expect, it } from "vitest";
import { nextMove } from "./hosting.ts";

const minutes = (count) => count * 60_000;
const host = { runnerId: "r", hostId: "build-1", startedAt: 0, ticketSha256: "t", tokenSha256: null };
const tries = { job: "a", count: 1, since: 0, lastEnd: "" };
const sight = {
  now: minutes(1),
  host,
  hostEnd: null,
  hasOpenJobs: true,
  waiting: { job: "a", since: 0 },
  tries,
};
const unconfirmed = { host: { ...host, hostId: null, tokenSha256: "k" }, now: minutes(2), waiting: null };

it.each([
  ["waits for a host that is starting", {}, "keep"],
  ["replaces one that has ended", { hostEnd: "FAILED" }, "start"],
  ["replaces one that never takes the job", { now: minutes(16) }, "start"],
  ["keeps an old one for a new job", { now: minutes(90), waiting: { job: "b", since: minutes(89) } }, "keep"],
  ["leaves a start to whoever holds its lease", { host: { ...host, hostId: null } }, "keep"],
  ["takes over a start whose lease ran out", { host: { ...host, hostId: null }, now: minutes(2) }, "start"],
  ["keeps one whose id was lost while it works", unconfirmed, "keep"],
  ["retires one whose id was lost once it is idle", { ...unconfirmed, hasOpenJobs: false }, "retire"],
  ["starts none for no job", { hostEnd: "SUCCEEDED", waiting: null }, "retire"],
  ["gives up after three", { hostEnd: "FAILED", tries: { ...tries, count: 3 } }, "give-up"],
  ["counts afresh for another job", { hostEnd: "FAILED", tries: { ...tries, job: "b", count: 3 } }, "start"],
  [
    "gives up after an hour without room",
    { host: null, now: minutes(61), tries: { ...tries, count: 0 } },
    "give-up",
  ],
])("%s", (_name, change, action) => {
  expect(nextMove({ ...sight, ...change }).action).toBe(action);
});
