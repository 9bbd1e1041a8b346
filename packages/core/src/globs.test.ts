import { expect, it } from "vitest";
import { findingsIn } from "./decision/findings.ts";
import { renderDecisions } from "./pipeline/adr.ts";
import { applicableChecks } from "./pipeline/checks.ts";

const path = "apps/api/gen/a.ts";

it.each([
  [["apps/api/**"], true],
  [["apps/api"], true],
  [["./apps/api/"], true],
  [["/Apps/API"], true],
  [["."], true],
  [["!docs"], true],
  [["apps/web"], false],
  [["apps/ap"], false],
  [["apps/web", "!docs/**"], false],
  [["apps", "!apps/api/gen"], false],
  [["apps", "!./apps/api/gen/"], false],
  [[], false],
])("reads %j alike for a check, a finding and a prompt", (globs, covers) => {
  const checks = applicableChecks(
    [{ repo: "r", name: "api", run: "true", paths: globs }],
    [{ repo: "r", path }],
  );
  const findings = findingsIn([path], [{ decisionId: "a", title: "A", globs }], []);
  const decisions = [
    { title: "Other", text: "", globs: ["elsewhere"] },
    { title: "Tried", text: "", globs },
  ];
  expect({
    runsCheck: checks.length > 0,
    makesFinding: findings.length > 0,
    leadsPrompt: renderDecisions(decisions, [path]).startsWith("## Tried"),
  }).toEqual({ runsCheck: covers, makesFinding: covers, leadsPrompt: covers });
});
