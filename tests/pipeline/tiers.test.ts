import { answers, refuses, triageReport } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { findsNothing, inTurn, startScenario } from "./support.ts";

const findings = ["blocking", "major", "minor"].map((severity) => ({ severity, problem: "SCRIPTED" }));

it.each([
  ["light", "low", 0, "1 at/above blocking", ["medium", "low"]],
  ["standard", "high", 0, "2 at/above major", ["high", "medium"]],
  ["standard", "low", 1, "2 at/above major", ["high", "medium"]],
  ["deep", "high", 1, "3 at/above minor", ["high", "high"]],
])(
  "investigates, counts findings and spends effort by tier: %s, with %s confidence and no brief",
  async (tier, confidence, investigations, counted, efforts) => {
    const reviewer = inTurn(answers({ findings }), findsNothing);
    const roles = {
      triager: answers(triageReport({ confidence, track: "frontend" })),
      "brief-writer": refuses,
      "design-reviewer": reviewer,
      "plan-reviewer": reviewer,
    };
    const run = await startScenario({ tier, roles });
    expect(run.calls("investigator")).toHaveLength(investigations);
    expect(run.lines.find((line) => line.startsWith("Design r1"))).toContain(counted);
    const effortOf = (kind) => run.calls().find(({ role }) => kind.test(role)).request.output_config.effort;
    expect([/sketcher|architect|synthesizer/, /reviewer/].map(effortOf)).toEqual(efforts);
    // Work on the frontend does not imply a UX pass.
    expect(run.calls("ux-designer")).toEqual([]);
  },
);
