import type { Decision } from "@sluice/core/gate/gate";
import type { Tier } from "@sluice/core/pipeline/tier";
import { shiftTier } from "@sluice/core/pipeline/tier-choice";
import type { Choice } from "../terminal/prompts.ts";
import { detailOf, questionsAt } from "../views/gate.ts";
import { type Asking, askForChanges, type Dialog, later, putOff } from "./dialog.ts";

const tierHints: Record<Tier, string> = {
  light: "one pass of design, one reviewer",
  standard: "a reviewed design, five reviewers",
  deep: "three designs compared, every finding answered",
};

export const tierDialog: Dialog = async (asking) => {
  const offered = detailOf("tier", asking.gate)?.tier ?? "standard";
  const choice = (value: Decision, verb: string): Choice<Decision>[] => {
    const tier = shiftTier(offered, value);
    return value !== "ok" && tier === offered
      ? []
      : [{ value, label: `${verb} ${tier}`, hint: tierHints[tier] }];
  };
  const decision = await asking.choose("How much care does this need?", [
    ...choice("ok", "Go ahead at"),
    ...choice("deeper", "Go deeper, to"),
    ...(asking.session.owner ? choice("lighter", "Go lighter, to") : []),
  ]);
  return { decision, answers: await askQuestions(asking) };
};

export const questionsDialog: Dialog = async (asking) => ({
  decision: "ok",
  answers: await askQuestions(asking),
});

/** A question left empty takes its default. */
async function askQuestions({ gate, choose, write }: Asking): Promise<Record<string, string>> {
  const answers: Record<string, string> = {};
  for (const { id, text, default: fallback, choices } of questionsAt(gate)) {
    const options = choices?.map((value) => ({ value, label: value }));
    answers[id] = await (options ? choose(text, options, fallback) : write(text, fallback));
  }
  return answers;
}

export const briefDialog: Dialog = async (asking) => {
  const choice = await asking.choose("Is this the problem to solve?", [
    { value: "ok", label: "Yes, design from this brief" },
    { value: "correct", label: "Correct it" },
    later,
  ]);
  if (choice === "later") putOff();
  return choice === "ok" ? { decision: "ok" } : askForChanges(asking);
};
