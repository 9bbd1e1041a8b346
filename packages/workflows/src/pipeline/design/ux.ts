import { documentPaths } from "@sluice/core/pipeline/documents";
import { blocker, toFinding } from "@sluice/core/pipeline/finding";
import { uxRounds } from "@sluice/core/pipeline/policy";
import { saveDocument } from "@sluice/core/pipeline/run-rules";
import { ask } from "../ask.ts";
import { endRound, nextRound } from "../rounds.ts";
import { firstDesignNode, node, problemInputs } from "./node.ts";

export const specifyUx = node(["draw-mockup", "check-fidelity"], async (step) => {
  const { ux, uxSpec } = step.memory;
  const previous = uxSpec ?? step.input.earlier.uxSpec;
  const inputs = { ...problemInputs(step), "ux-spec": null, previous, findings: ux?.standing };
  const result = await ask(step, { key: `ux/${nextRound(ux)}/spec`, role: "ux-designer", inputs });
  if (result) {
    step.remember({ uxSpec: result.spec });
    step.apply(saveDocument(documentPaths.ux, result.spec));
  }
  return step.memory.uxSpec ? "draw-mockup" : "check-fidelity";
});

export const drawMockup = node(["check-fidelity"], async (step) => {
  const { ux, mockup } = step.memory;
  const inputs = {
    ...problemInputs(step),
    previous: mockup ?? step.input.earlier.mockup,
    findings: ux?.standing,
  };
  const result = await ask(step, { key: `ux/${nextRound(ux)}/mockup`, role: "mockup-designer", inputs });
  if (result) {
    step.remember({ mockup: result.html });
    step.apply(saveDocument(documentPaths.mockup, result.html));
  }
  return "check-fidelity";
});

export const checkFidelity = node(["specify-ux", "explore", "solve"], async (step) => {
  const { ux: previous, mockup } = step.memory;
  const inputs = { ...problemInputs(step), mockup, "previous-findings": previous?.standing };
  const key = `ux/${nextRound(previous)}/check`;
  const review = mockup ? await ask(step, { key, role: "fidelity-checker", inputs }) : null;
  const findings = mockup
    ? (review?.findings.map(toFinding) ?? [])
    : [blocker("No mock-up came back.", "frontend")];
  const ux = await endRound(step, "UX", { previous, reviewed: review !== null, findings, cap: uxRounds });
  step.remember({ ux });
  return ux.end ? firstDesignNode(step) : "specify-ux";
});
