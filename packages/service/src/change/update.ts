import type { Actor } from "@sluice/core/access/actor";
import { buildsOnLists, saveFields } from "@sluice/core/change/fields";
import { type ChangeUpdate, proceed, requireMayUpdate } from "@sluice/core/change/update";
import { sequence } from "@sluice/core/flow/rule";
import { isOutdated } from "@sluice/core/gate/open";
import { digest } from "../record/values.ts";
import { loadFacts, loadLists, noLists } from "./facts.ts";
import type { LoadRule } from "./load-rule.ts";
import { claimIn } from "./tokens.ts";

/** Saves an update's fields and makes its move. One that only saves text loads nothing. */
export function updateRules(update: ChangeUpdate, actor: Actor): LoadRule[] {
  const usesLists = buildsOnLists(update);

  const save: LoadRule = async (change, { load }) => {
    requireMayUpdate(change, update, actor);
    return saveFields(update, usesLists ? await loadLists(change, load) : noLists);
  };

  const follow: LoadRule = async (change, reader) => {
    const moves = (update.currentState ?? change.state) !== change.state;
    if (!moves && !usesLists && !isOutdated(change, digest)) return sequence();
    const [facts, claims] = await Promise.all([
      loadFacts(change, reader),
      Promise.all((update.disciplineTokens ?? []).map((token) => claimIn(reader.service, token))),
    ]);
    return proceed(update, facts, claims);
  };

  return [save, follow];
}
