import { answers, planDraft, triageReport, writes } from "@sluice/testkit/pipeline/script";
import { inTurn } from "../pipeline/support.ts";

// A small repository, and scripted roles that take one request through it.

export const request = "Discounts can push a cart's total below zero";

const total = (body) => `export function total(items, discount = 0) {
  const sum = items.reduce((cents, { price, quantity }) => cents + price * quantity, 0);
${body}
}
`;

export const shop = {
  "src/total.mjs": total("  return sum - discount;"),
  "check.mjs": `import assert from "node:assert";
import { total } from "./src/total.mjs";
assert.equal(total([{ price: 500, quantity: 1 }], 800), 0);
console.log("1 check passed");
`,
};

const plan = (more) => `# Keep a cart's total at zero or above

\`total()\` subtracts the discount without a floor, so an $8 voucher on a $5 cart comes to −$3.

## Steps

1. Cap the discount at the cart's sum.
2. Leave the stored voucher as it is.${more}
`;

const files = [{ path: "src/total.mjs", track: "backend" }];
const acceptanceCriteria = ["A discount larger than the cart gives a total of 0."];
const refusal = '  if (discount < 0) throw new RangeError("A discount cannot be negative");';

export const roles = {
  triager: answers(
    triageReport({
      filesToChange: [{ path: "src/total.mjs", exists: true }],
      changeShape: "logic",
      touchesPublicContract: true,
      checks: { build: null, test: "node check.mjs" },
    }),
  ),
  interviewer: answers({
    questions: [{ question: "Is the unused part of a voucher kept?", recommended: "No, it is forfeited." }],
    proposedApproach: [],
  }),
  planner: inTurn(
    answers(planDraft({ plan: plan(""), files, acceptanceCriteria })),
    answers(
      planDraft({
        plan: plan("\n3. Refuse a negative discount with a `RangeError`."),
        files,
        acceptanceCriteria,
      }),
    ),
  ),
  developer: writes(
    {
      "src/total.mjs": total(`${refusal}\n  return sum - Math.min(discount, sum);`),
      "CHANGELOG.md": "- A cart's total is never negative.\n",
    },
    "The discount is capped at the cart's sum, and a negative one is refused.",
  ),
};
