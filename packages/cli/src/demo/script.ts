import type { Script } from "@sluice/testkit/model/script";
import {
  answers,
  pipelineScript,
  planDraft,
  shownEvidence,
  triageReport,
} from "@sluice/testkit/pipeline/script";

// What a model might say about examples/demo. The tools that it calls really run.

const source = "src/cart.js";
const newTest = "test/discount.test.js";

const faulty = "Math.floor(subtotal(lines) * (1 - discountPercent / 100))";
const mended = "Math.floor((subtotal(lines) * (100 - discountPercent)) / 100)";

const testText = `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";

const costing = (priceCents) => [{ name: "Tea", priceCents, quantity: 1 }];

test("7% off $10.00 is $9.30", () => {
  assert.equal(total(costing(1000), 7), 930);
});

test("the customer keeps a fraction of a cent", () => {
  assert.equal(total(costing(999), 10), 899);
});
`;

const cause =
  "`total()` multiplies by `1 - discountPercent / 100`, which a float cannot hold exactly. " +
  "At 7% off, 1000 cents becomes 929.9999999999999, and `Math.floor` drops a whole cent.";
const approach =
  "Multiply by `100 - discountPercent` first and divide last, so that only a true fraction is dropped.";

const triage = triageReport({
  filesToChange: [
    { path: source, exists: true },
    { path: newTest, exists: false },
  ],
  changeShape: "logic",
  checks: { build: null, test: "npm test" },
});

const plan = planDraft({
  plan: `# Work out discounts in whole cents\n\n## Cause\n${cause}\n\n## Steps\n1. Add a test of 7% off $10.00, and see it fail.\n2. ${approach}`,
  files: [source, newTest].map((path) => ({ path, track: "backend" })),
  acceptanceCriteria: ["7% off $10.00 comes to $9.30.", "A fraction of a cent still goes to the customer."],
});

const brief = {
  goal: "A discounted total is right to the cent.",
  nonGoals: ["Changing how receipts look."],
  constraints: ["The customer keeps any fraction of a cent."],
  limits: [],
  doneCriteria: plan.acceptanceCriteria,
  assumptions: ["Discounts are whole percentages."],
  unknowns: [],
  proposedApproach: [],
};

function readsThen(result: unknown): Script {
  return ({ turn }) => (turn === 1 ? { tools: [{ name: "read", input: { path: source } }] } : { result });
}

const runTests = { name: "run", input: { command: "npm test" } };

const developer: Script = ({ turn, sections }) => {
  if (sections.feedback)
    return { result: { summary: "The demo's script cannot act on feedback, so nothing changed." } };
  if (turn === 1)
    return { tools: [{ name: "write", input: { path: newTest, content: testText } }, runTests] };
  if (turn === 2)
    return { tools: [{ name: "edit", input: { path: source, oldText: faulty, newText: mended } }, runTests] };
  return {
    result: { summary: `Added \`${newTest}\` and saw it fail with 929, then made \`total()\` divide last.` },
  };
};

const solution = answers({ solution: `## Decision\n${approach}`, decisions: [] });

export const demoScript: Script = pipelineScript({
  triager: readsThen(triage),
  "brief-writer": answers(brief),
  investigator: readsThen({ framing: cause }),
  explorer: answers({ candidate: approach }),
  architect: solution,
  synthesizer: solution,
  sketcher: readsThen(plan),
  planner: answers(plan),
  developer,
  qa: (turn) => {
    const report = `Each criterion has a test in \`${newTest}\`, which \`npm test\` runs.`;
    return { result: { passed: true, report, evidenceIds: shownEvidence(turn), failures: [] } };
  },
});
