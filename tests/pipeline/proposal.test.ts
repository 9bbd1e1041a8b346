import { answers, brief, planDraft, refuses } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { inTurn, startScenario } from "./support.ts";

const request = "The greeting is slow. Put Redis in front of it.";
const quotes = (...proposedApproach) => answers({ ...brief, proposedApproach });
const [exactly, loosely] = [quotes("Put Redis in front of it."), quotes("Add a Redis cache")];
const knewOfIt = (run, role) =>
  run.calls(role).map(({ sections }) => /redis/i.test(JSON.stringify(sections)));
const slipsShownTo = (run) => run.calls("brief-writer").map(({ sections }) => sections.misquoted);

it("sends a misquoted proposal back to the brief's writer, and then hides it", async () => {
  const interviewer = answers({ questions: [], proposedApproach: ["Cache it"] });
  const roles = { interviewer, "brief-writer": inTurn(loosely, exactly) };
  const run = await startScenario({ request, tier: "standard", roles });
  expect(slipsShownTo(run)).toEqual(['["Cache it"]', '["Add a Redis cache"]']);
  expect(knewOfIt(run, "architect")).toEqual([false]);
  expect(run.calls("proposal-judge")[0].sections["owner-proposal"]).toBe("Put Redis in front of it.");
  expect(run.lines.join()).not.toContain("misquoted");
});

it.each([
  ["misquotes it again", loosely],
  ["fails", refuses],
])("says that the proposal stayed in view when the writer then %s", async (_, second) => {
  const roles = { "brief-writer": inTurn(loosely, second) };
  const run = await startScenario({ request, tier: "standard", roles });
  expect(run.calls("brief-writer")).toHaveLength(2);
  expect(run.lines).toContain("proposal not moved out: 1 misquoted");
  expect(await run.documents()).not.toHaveProperty(["specs/owner-proposal.md"]);
});

it("takes a proposal from a correction of the brief, and keeps it through the next", async () => {
  const questions = [{ question: "How slow?", recommended: "A second" }];
  const roles = {
    interviewer: answers({ questions, proposedApproach: [] }),
    "brief-writer": inTurn(quotes(), quotes("try Redis"), answers({ ...brief, assumptions: ["Try Redis"] })),
  };
  const run = await startScenario({ tier: "deep", roles });
  await run.reach("brief");
  await run.answer("request_changes", { feedback: "It is slow too; try Redis." });
  await run.answer("request_changes", { feedback: "Only English." });
  await run.answer("ok");
  expect(knewOfIt(run, "explorer")).toEqual([false, false, false]);
  expect(run.calls("synthesizer")[0].sections["owner-proposal"]).toBe("try Redis");
});

it("hides the proposal, and the sketches drawn from it, when a light plan is sent deeper", async () => {
  const roles = { sketcher: answers(planDraft({ plan: "Use Redis." })), "brief-writer": exactly };
  const run = await startScenario({ request, tier: "light", track: "both", roles });
  expect(run.calls("sketcher")[0].sections.problem).toBe(request);
  const sentBack = run.flow.implementationPlan;

  expect((await run.answer("deeper")).gate).toMatchObject({ kind: "plan", detail: { tier: "standard" } });
  expect(knewOfIt(run, "architect")).toEqual([false, false]);
  expect(knewOfIt(run, "proposal-judge")).toEqual([true, true]);
  expect(run.calls("planner").at(-1).sections.previous).toBe(sentBack);
  expect(run.calls("interviewer")).toEqual([]);
});
