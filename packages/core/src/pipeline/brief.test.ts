import { expect, it } from "vitest";
import { frameProblem } from "./brief.ts";

const gone = "[proposed approach moved out]";
const said = (request, more) => ({ request, answered: [], correction: null, ...more });

it.each([
  [
    "wrapped and cased otherwise",
    "Slow. Add a\r\n  CACHE (LRU).",
    ["add a cache (lru)"],
    `Slow. ${gone}.`,
    "Add a\r\n  CACHE (LRU)",
  ],
  [
    "in another script",
    "İşler 遅い。Кэш 🚀を足す。",
    ["кэш 🚀を足す"],
    `İşler 遅い。${gone}。`,
    "Кэш 🚀を足す",
  ],
  [
    "in overlapping passages",
    "Slow: add a big cache",
    ["add a big", "big cache", " "],
    `Slow: ${gone}`,
    "add a big cache",
  ],
  [
    "with other quotes and dashes",
    "Slow. Let’s put `lru` — in front",
    ["Let's put 'lru' - in front"],
    `Slow. ${gone}`,
    "Let’s put `lru` — in front",
  ],
  ["that the owner never made", "Slow.", ["Add a cache"], "Slow.", null],
  ["that is the whole request", "Add a cache.", ["Add a cache"], "Add a cache.", null],
])("handles a proposal %s", (_, request, passages, problem, proposal) => {
  expect(frameProblem(said(request), null, passages)).toEqual({ problem, proposal });
});

it("moves out a proposal of many pages", () => {
  const pages = "then do this ".repeat(20_000).trim();
  expect(frameProblem(said(`Slow. ${pages}`), null, [pages]).problem).toBe(`Slow. ${gone}`);
});

it("keeps the fullest brief to 50 lines beside the request, with every answer in it", () => {
  const items = (count) => Array(count).fill("Two\nlines");
  const lists = {
    nonGoals: items(4),
    constraints: items(4),
    limits: items(2),
    doneCriteria: items(6),
    assumptions: items(4),
    unknowns: items(3),
  };
  const answered = Array(7).fill({ question: "How?", answer: "Use a cache", isDefault: true });
  const { problem } = frameProblem(said("Slow.", { answered }), { goal: "Fast.", ...lists }, ["use a cache"]);
  const lines = problem
    .trim()
    .split("\n")
    .filter((line) => !line.startsWith(">"));
  expect(lines.length).toBeLessThanOrEqual(50);
  expect(lines.filter((line) => line === `- How? ${gone} (default)`)).toHaveLength(7);
});
