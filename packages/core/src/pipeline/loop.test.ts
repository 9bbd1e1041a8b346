import { describe, expect, it } from "vitest";
import { findingsFor, toFinding } from "./finding.ts";
import { judgeRound } from "./loop.ts";

const finding = (severity, problem = "wrong", track = undefined) => toFinding({ severity, problem, track });
const [a, b] = [finding("major", "a"), finding("blocking", "b")];
const after = (standing, reviewed = true, round = 1) => ({ round, reviewed, standing, end: null });

describe("judgeRound", () => {
  it.each([
    ["no findings", {}, "converged"],
    ["only findings under the floor", { findings: [finding("minor")] }, "converged"],
    ["a minor finding at the lowest floor", { findings: [finding("minor")], floor: "minor" }, null],
    ["an unknown severity", { findings: [finding("critical")], floor: "blocking" }, null],
    ["a severity in capitals", { findings: [finding(" Minor")] }, "converged"],
    ["a reviewer that failed", { reviewed: false }, null],
    ["a reviewer that failed twice", { reviewed: false, previous: after([], false) }, null],
    ["a repeat in another order", { findings: [b, a, finding("minor")], previous: after([a, b]) }, "breaker"],
    ["progress", { findings: [a], previous: after([a, b]) }, null],
    ["the last round", { findings: [a], previous: after([b], true, 2) }, "round-cap"],
    ["few tokens left", { findings: [a], tokensLeft: 59_999 }, "token-guard"],
    ["just enough tokens", { findings: [a], tokensLeft: 60_000 }, null],
  ])("judges %s", (_, round, end) => {
    const usual = { previous: null, reviewed: true, findings: [], floor: "major", cap: 3, tokensLeft: null };
    expect(judgeRound({ ...usual, ...round }).end).toBe(end);
  });
});

it("routes a finding to its track, and to every track when it has none that is at work", () => {
  const all = [
    finding("major", "api", "Backend"),
    finding("major", "page", "frontend"),
    finding("major", "any", "db"),
  ];
  const routed = (side, atWork) => findingsFor(side, atWork, all).map(({ problem }) => problem);
  expect(routed("backend", ["backend", "frontend"])).toEqual(["api", "any"]);
  expect(routed("frontend", ["backend", "frontend"])).toEqual(["page", "any"]);
  expect(routed("backend", ["backend"])).toEqual(["api", "page", "any"]);
});
