import { answers, pipelineScript, planDraft, typoRepo, writes } from "@sluice/testkit/pipeline/script";
import { startRun } from "../pipeline/support.ts";

/** About this many kilobytes of lines, which no other subject's text shares. */
const textOn = (subject, kilobytes) =>
  Array.from({ length: kilobytes * 25 }, (_, line) => `${subject} ${line} `.padEnd(39, "x")).join("\n");

const modules = Array.from({ length: 100 }, (_, index) => `src/module-${index}.txt`);

const shop = {
  ...typoRepo,
  "AGENTS.md": textOn("convention", 4),
  ...Object.fromEntries(modules.map((path) => [path, textOn(path, 4)])),
};

const patch = { "src/greeting.txt": `Hello\n${textOn("patch", 12)}\n` };

const roles = pipelineScript({
  architect: answers({ solution: textOn("solution", 4), decisions: [] }),
  planner: answers(planDraft({ plan: `# Mend the greeting\n\n${textOn("plan", 6)}` })),
  developer: writes(patch),
});

/** Every call takes this many turns, and the developer's twice as many. Each reads a new 4 KB file until it is time to finish. */
export function readsFor(turnsPerCall) {
  return (asked) => {
    const reads = asked.role === "developer" ? 2 * turnsPerCall - 2 : turnsPerCall - 1;
    if (asked.turn > reads) return roles({ ...asked, turn: asked.turn - reads });
    return { tools: [{ name: "read", input: { path: modules[asked.turn] } }] };
  };
}

/** A `standard` run with documents of a real size, for the tests of what a run costs. */
export function startStandardRun(world) {
  return startRun(world, { repos: { shop }, tier: "standard" });
}
