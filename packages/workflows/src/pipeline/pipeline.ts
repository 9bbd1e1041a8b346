import { withoutPatch } from "@sluice/core/job/workspace";
import { type AdrCandidate, approvedDecisions } from "@sluice/core/pipeline/adr";
import type { Breach } from "@sluice/core/pipeline/breach";
import { repoRelative } from "@sluice/core/pipeline/path";
import { plannedPaths } from "@sluice/core/pipeline/plan-text";
import { inferScope } from "@sluice/core/pipeline/question";
import { runOf, setTier, updateRun } from "@sluice/core/pipeline/run-rules";
import { scoreTriage } from "@sluice/core/pipeline/score";
import { pipelineGraph as name } from "@sluice/core/pipeline/start";
import { offeredTier, shiftTier } from "@sluice/core/pipeline/tier-choice";
import { addPlanDecisions } from "@sluice/service/decision/decisions";
import type { Graph } from "../engine/graph.ts";
import { gate, phase } from "../engine/need.ts";
import type { Assignment, Framed, Triaged } from "./assignment.ts";
import { designGraph } from "./design/graph.ts";
import { type Designed, noDrafts } from "./design/node.ts";
import { implementGraph } from "./implement/graph.ts";
import { type IntakeInput, intakeGraph } from "./intake.ts";
import { freshTally, nodesOf, type Step, type Tally } from "./step.ts";
import { triageGraph } from "./triage.ts";

type Name =
  | "triage"
  | "intake"
  | "design"
  | "plan-gate"
  | "record-decisions"
  | "implement"
  | "escalation-gate"
  | "review-gate";

interface Memory extends Tally {
  /** Raised whenever a person sends the work back, so that the rerun reuses nothing. */
  attempt: number;
  /** All that people have asked for since a plan was last approved, oldest first. */
  feedback: string | null;
  triaged: Triaged | null;
  intake: IntakeInput | null;
  framed: Framed | null;
  designed: Designed | null;
  /** The approved plan's decisions that have no record yet. */
  unrecorded: AdrCandidate[];
  /** Set by the run's one escalation. */
  breach: Breach | null;
}

type Pipeline = Step<null, Memory>;

const node = nodesOf<Name, null, Memory, null>();

const triage = node(["intake"], async (step) => {
  const { work: repos, options } = runOf(step.change);
  const request = await step.load(known(step.change.description));
  const triaged = await step.need(phase("triage", triageGraph, { request, repos }));

  const { questions, ...scope } = inferScope(options, triaged.report, repos.length);
  const tier = offeredTier(scoreTriage(triaged.report, scope).tier, options);
  const confirmTier = tier !== options.tier;
  step.remember({
    triaged,
    intake: {
      ...triaged,
      request,
      repos,
      tier,
      scope,
      scopeQuestions: questions,
      wish: options,
      confirmTier,
    },
  });
  step.apply(setTier(tier));
  return "intake";
});

const intake = node(["design"], async (step) => {
  step.remember({
    framed: await step.need(phase(keyOf(step, "intake"), intakeGraph, known(step.memory.intake))),
  });
  return "design";
});

const design = node(["plan-gate"], async (step) => {
  const { designed } = step.memory;
  const sentBack = designed && known(step.change.plan);
  const input = {
    ...assignmentOf(step),
    ...(sentBack && { checks: sentBack.checks }),
    earlier: designed?.drafts ?? noDrafts,
    previousPlan: sentBack && (await step.load(sentBack.text)),
  };
  step.remember({ designed: await step.need(phase(keyOf(step, "design"), designGraph, input)) });
  step.apply(updateRun({ milestone: "approve" }));
  return "plan-gate";
});

/** A rejection cancels the flow, so this node never sees one. */
const planGate = node(["intake", "design", "record-decisions", "implement"], async (step) => {
  const framed = known(step.memory.framed);
  const { detail, decisions } = known(step.memory.designed);
  const { decision, feedback } = await step.need(gate(keyOf(step, "plan-gate"), "plan", detail));
  if (decision === "approve") {
    const plan = await step.load(known(step.change.plan).text);
    const { repos } = runOf(step.change);
    const unrecorded = approvedDecisions(plan, decisions, plannedPaths(plan)).map((decided) => ({
      ...decided,
      globs: decided.globs.map((glob) => repoRelative(glob, repos)).filter(Boolean),
    }));
    step.remember({ feedback: null, unrecorded });
    step.apply(updateRun({ milestone: "implement" }));
    return unrecorded.length > 0 ? "record-decisions" : "implement";
  }
  const tier = shiftTier(framed.tier, decision);
  sendBack(step, feedback);
  step.apply(setTier(tier), updateRun({ milestone: "design" }));
  if (framed.tier !== "light" || tier === "light") {
    step.remember({ framed: { ...framed, tier } });
    return "design";
  }
  // A light run has no brief, and its sketches were drawn with the owner's proposal in view.
  const { track, needsUX } = framed;
  step.remember({
    designed: { ...known(step.memory.designed), drafts: noDrafts },
    intake: {
      ...known(step.memory.intake),
      repos: runOf(step.change).work,
      tier,
      scope: { track, needsUX },
      briefOnly: true,
    },
  });
  return "intake";
});

/** Few enough for one commit. */
const decisionsAtOnce = 25;

const recordDecisions = node(["record-decisions", "implement"], async (step) => {
  const { change, memory } = step;
  const approver = known(change.decided).by;
  const unrecorded = memory.unrecorded.slice(decisionsAtOnce);
  step.write((transaction) =>
    addPlanDecisions(transaction, change, approver, memory.unrecorded.slice(0, decisionsAtOnce)),
  );
  step.remember({ unrecorded });
  return unrecorded.length > 0 ? "record-decisions" : "implement";
});

const implement = node(["escalation-gate", "review-gate"], async (step) => {
  const { uxSpec, mockup } = known(step.memory.designed).drafts;
  const input = { ...assignmentOf(step), uxSpec, mockup, mayEscalate: step.memory.breach === null };
  const result = await step.need(phase(keyOf(step, "implement"), implementGraph, input));
  if ("delivered" in result) return "review-gate";
  step.remember({ breach: result.breach });
  return "escalation-gate";
});

const escalationGate = node(["intake"], async (step) => {
  const breach = known(step.memory.breach);
  const { decision, feedback } = await step.need(gate(keyOf(step, "escalation-gate"), "escalation", breach));
  const { work } = runOf(step.change);
  const repos = decision === "keep" ? work : work.map(withoutPatch);
  const { track, needsUX } = known(step.memory.framed);
  const tier = "standard";
  const grew = `An attempt at a smaller plan also had to touch: ${breach.unplanned.slice(0, 50).join(", ")}`;

  sendBack(step, feedback, grew);
  step.remember({
    designed: null,
    intake: {
      ...known(step.memory.intake),
      repos,
      tier,
      scope: { track, needsUX },
      scopeQuestions: [],
      wish: { tier, mayLowerTier: true },
      confirmTier: true,
    },
  });
  step.apply(
    setTier(tier),
    updateRun({ milestone: "triage", work: repos, setAside: decision === "set_aside" ? work : null }),
  );
  return "intake";
});

const reviewGate = node(["implement", "end"], async (step) => {
  const delivery = await step.load(known(runOf(step.change).delivery));
  const { decision, feedback } = await step.need(gate(keyOf(step, "review-gate"), "review", delivery));
  if (decision === "approve") return { end: null };
  sendBack(step, feedback);
  step.apply(updateRun({ milestone: "implement", delivery: null, verification: null }));
  return "implement";
});

function keyOf({ memory }: Pipeline, place: string): string {
  return `attempt-${memory.attempt}/${place}`;
}

/** Earlier feedback is kept, or a reviewer would take what it asked for as work that nobody wanted. */
function sendBack(step: Pipeline, ...added: (string | undefined)[]): void {
  const feedback = [step.memory.feedback, ...added].filter(Boolean).join("\n\n[Added later]\n") || null;
  step.remember({ attempt: step.memory.attempt + 1, feedback });
}

function assignmentOf({ memory, change }: Pipeline): Assignment {
  return {
    ...known(memory.triaged),
    ...known(memory.framed),
    repos: runOf(change).work,
    feedback: memory.feedback,
  };
}

/** A value that an earlier node has always stored. */
function known<Value>(value: Value | null): Value {
  if (value === null) throw new Error("The pipeline reached a node before the one that it builds on");
  return value;
}

export const pipelineGraph: Graph<Name, null, Memory, null> = {
  name,
  start: "triage",
  initial: () => ({
    ...freshTally,
    attempt: 1,
    feedback: null,
    triaged: null,
    intake: null,
    framed: null,
    designed: null,
    unrecorded: [],
    breach: null,
  }),
  nodes: {
    triage,
    intake,
    design,
    "plan-gate": planGate,
    "record-decisions": recordDecisions,
    implement,
    "escalation-gate": escalationGate,
    "review-gate": reviewGate,
  },
};

export const pipelineGraphs: Graph[] = [pipelineGraph, triageGraph, intakeGraph, designGraph, implementGraph];
