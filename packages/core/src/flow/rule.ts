import type { Actor } from "../access/actor.ts";
import type { Settings } from "../settings/settings.ts";
import type { Keep } from "../stored/stored.ts";
import type { Effect } from "./effect.ts";
import type { NewEvent } from "./event.ts";

/** The SHA-256 of a value's JSON. */
export type Digest = (value: unknown) => string;

/** All that a rule may know beyond its flow. */
export interface Context {
  actor: Actor;
  now: number;
  settings: Settings;
  keep: Keep;
  digest: Digest;
}

export interface Outcome<State> {
  state: State;
  events: NewEvent[];
  effects: Effect[];
}

/**
 * A pure decision. It refuses by throwing a `SluiceError`, and then nothing is written.
 * Returning the same state with no events or effects writes nothing either.
 */
export type Rule<State> = (state: State, context: Context) => Outcome<State>;

export function accept<State>(state: State, events: NewEvent[] = [], effects: Effect[] = []): Outcome<State> {
  return { state, events, effects };
}

/** Applies rules in turn as one decision: one revision, or one refusal. */
export function sequence<State>(...rules: Rule<State>[]): Rule<State> {
  return (initial, context) => {
    const outcome = accept(initial);
    for (const rule of rules) {
      const { state, events, effects } = rule(outcome.state, context);
      outcome.state = state;
      outcome.events.push(...events);
      outcome.effects.push(...effects);
    }
    return outcome;
  };
}
