import { documentPaths } from "@sluice/core/pipeline/documents";
import { policies } from "@sluice/core/pipeline/policy";
import { startLine } from "@sluice/core/pipeline/progress";
import { saveDocument } from "@sluice/core/pipeline/run-rules";
import { ask } from "../ask.ts";
import { type Design, firstDesignNode, node, triageInputs } from "./node.ts";

export const chooseRoute = node(
  ["sketch", "investigate", "specify-ux", "explore", "solve"],
  async (visit) => {
    const { tier, track, report, hasBrief } = visit.input;
    const { design, investigate: when } = policies[tier];
    visit.log(startLine("design", tier, track));
    if (design === "sketch") return "sketch";
    const unclear = when === "always" || (when === "when-unsure" && (report?.confidence ?? "low") === "low");
    return unclear && !hasBrief ? "investigate" : afterFraming(visit);
  },
);

export const investigate = node(["specify-ux", "explore", "solve"], async (visit) => {
  const inputs = { request: visit.input.problem, ...triageInputs(visit) };
  const result = await ask(visit, { key: "investigate", role: "investigator", inputs });
  if (result) {
    visit.remember({ framing: result.framing });
    visit.apply(saveDocument(documentPaths.investigation, result.framing));
  }
  return afterFraming(visit);
});

function afterFraming(visit: Design): "specify-ux" | "explore" | "solve" {
  return visit.input.needsUX && policies[visit.input.tier].ux ? "specify-ux" : firstDesignNode(visit);
}
