import type { Graph } from "../../engine/graph.ts";
import { freshTally } from "../visit.ts";
import { chooseRoute, investigate } from "./frame.ts";
import { type Designed, type DesignInput, type Memory, type Name, noDrafts } from "./node.ts";
import { reviewPlan, sketch, writePlan } from "./plan.ts";
import { compareProposal, explore, reviewDesign, solve, switchCandidate } from "./solve.ts";
import { checkFidelity, drawMockup, specifyUx } from "./ux.ts";

export const designGraph: Graph<Name, DesignInput, Memory, Designed> = {
  name: "design",
  start: "choose-route",
  initial: () => ({
    ...freshTally,
    ...noDrafts,
    framing: null,
    ux: null,
    candidates: {},
    comparisons: {},
    raised: [],
    alternative: null,
    design: null,
    draft: null,
  }),
  nodes: {
    "choose-route": chooseRoute,
    investigate,
    "specify-ux": specifyUx,
    "draw-mockup": drawMockup,
    "check-fidelity": checkFidelity,
    sketch,
    explore,
    solve,
    "compare-proposal": compareProposal,
    "review-design": reviewDesign,
    "switch-candidate": switchCandidate,
    "write-plan": writePlan,
    "review-plan": reviewPlan,
  },
};
