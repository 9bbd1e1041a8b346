import { documentPaths } from "@sluice/core/pipeline/documents";
import { policies } from "@sluice/core/pipeline/policy";
import { startLine } from "@sluice/core/pipeline/progress";
import { saveDocument } from "@sluice/core/pipeline/run-rules";
import { ask } from "../ask.ts";
import { type Design, firstDesignNode, node, triageInputs } from "./node.ts";

export const chooseRoute = node(["sketch", "investigate", "specify-ux", "explore", "solve"], async (step) => {
  const { tier, track, report, hasBrief } = step.input;
  const { design, investigate: when } = policies[tier];
  step.log(startLine("design", tier, track));
  if (design === "sketch") return "sketch";
  const unclear = when === "always" || (when === "when-unsure" && (report?.confidence ?? "low") === "low");
  return unclear && !hasBrief ? "investigate" : afterFraming(step);
});

export const investigate = node(["specify-ux", "explore", "solve"], async (step) => {
  const inputs = { request: step.input.problem, ...triageInputs(step) };
  const result = await ask(step, { key: "investigate", role: "investigator", inputs });
  if (result) {
    step.remember({ framing: result.framing });
    step.apply(saveDocument(documentPaths.investigation, result.framing));
  }
  return afterFraming(step);
});

function afterFraming(step: Design): "specify-ux" | "explore" | "solve" {
  return step.input.needsUX && policies[step.input.tier].ux ? "specify-ux" : firstDesignNode(step);
}
