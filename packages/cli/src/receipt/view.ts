import type { Who } from "@sluice/core/access/actor";
import type { Statement } from "@sluice/core/receipt/statement";
import { dollars } from "@sluice/core/text";
import { table } from "../terminal/format.ts";
import { oneLine } from "../terminal/text.ts";

const names = (people: Who[]): string => people.map(({ name }) => name).join(", ");

export function statementView({
  displayId,
  project,
  requester,
  plan,
  accepted,
  repos,
  checks,
  cost,
}: Statement): string {
  const rows = [
    ["Change", `${displayId} of ${project}, asked for by ${requester.name}`],
    ["Plan", `${plan.sha256.slice(0, 12)}, approved by ${names(plan.approvedBy)} at ${plan.approvedAt}`],
    [
      "Patch",
      accepted ? `accepted by ${accepted.by.name} at ${accepted.at}` : "not yet accepted at the review gate",
    ],
    ...repos.map(({ name, commitTree, deliveredTree, baseCommit }) => [
      "Tree",
      `${commitTree ?? deliveredTree} of ${name}, on ${baseCommit.slice(0, 12)}`,
    ]),
    ...checks.map(({ name, command, exitCode, sandboxed, runner }) => [
      "Check",
      [
        `${name}, \`${command}\`: exit ${exitCode}`,
        runner && `on the ${runner}'s runner`,
        !sandboxed && "no sandbox",
      ]
        .filter(Boolean)
        .join(", "),
    ]),
    ["Cost", dollars(cost.usd)],
  ];
  return table(rows.map((row) => row.map(oneLine)));
}
