import * as fc from "fast-check";
import { expect, it } from "vitest";
import { referenceFlow } from "./reference-model.ts";
import { flowWorld, handleOn } from "./support.ts";

const maxSteps = 5;
const upTo = (max) => fc.nat({ max });
const pick = upTo(19);
const picks = (minLength) => fc.array(pick, { minLength, maxLength: 2 });
const kind = (name, weight, fields = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(name), ...fields }),
});

const command = fc.oneof(
  kind("run", 8, { picks: picks(0), priority: upTo(2), retries: upTo(2), hasSchema: fc.boolean() }),
  kind("resume", 12, {
    age: upTo(3),
    result: fc.constantFrom("{}", "{}", "[]"),
    outcome: fc.constantFrom(undefined, "success", "partial", "failure", "skipped"),
    auto: fc.boolean(),
    tokens: upTo(10),
  }),
  kind("dispatch", 4, { picks: picks(1), isCareful: fc.boolean() }),
  kind("claim", 2),
  kind("mark", 3, { pick, status: fc.constantFrom("ready", "failed", "skipped", "cancelled") }),
  kind("remove", 1, { pick }),
  kind("wait", 1),
  kind("budget", 1, { tokens: fc.integer({ min: 1, max: 40 }) }),
  kind("finish", 1),
);

/** A writer that guards its write names the last revision that it saw itself. */
const turn = fc.record({ writer: upTo(2), guards: fc.constantFrom(false, false, true), command });

/** Turns a command's numbers into steps that exist, and now and then one that does not. */
function aimed(drawn, steps, children) {
  const among = drawn.isCareful ? steps.filter(({ status }) => status === "ready") : steps;
  const idOf = (number) => (number < 19 && among[number % among.length]?.id) || "step-99";
  const ids = [...new Set(drawn.picks?.map(idOf))];
  if (drawn.kind !== "resume") return { ...drawn, ids, needs: ids, id: idOf(drawn.pick) };
  const child = children.at(-1 - (drawn.age % children.length));
  return child && { ...drawn, child, id: child.step_id, attempt: child.attempts };
}

function send(flow, command, steps, guard) {
  const listed = steps.map((step) => ({ step_id: step.id }));
  const actions = {
    run: ({ needs, priority, retries, hasSchema }) =>
      flow.run("Task", {
        depends_on: needs,
        priority,
        retry_policy: { max_retries: retries, retry_delay_seconds: 0 },
        response_schema: hasSchema ? { type: "object" } : undefined,
        ...guard,
      }),
    resume: ({ child, result, outcome, auto, tokens }) =>
      flow.resume(child, result, {
        step_outcome: outcome,
        auto_dispatch: auto,
        token_usage: { input_tokens: tokens },
        ...guard,
      }),
    dispatch: ({ ids }) => flow.dispatchWith({ step_ids: ids, ...guard }),
    claim: () => flow.claim(guard),
    mark: ({ id, status }) =>
      flow.update(
        listed.map((step) => (step.step_id === id ? { ...step, status } : step)),
        guard,
      ),
    remove: ({ id }) =>
      flow.update(
        listed.filter((step) => step.step_id !== id),
        guard,
      ),
    wait: () => flow.setWaiting(guard),
    budget: ({ tokens }) => flow.setBudget(tokens, guard),
    finish: () => flow.finish(guard),
  };
  return actions[command.kind](command);
}

const codes = { revision_conflict: "conflict", conditions_unmet: "refused", invalid_input: "refused" };

it("agrees with a reference model on every outcome, state and revision, whatever three writers do", async () => {
  const { agent, admin, agentOf } = await flowWorld({
    settings: { taskFlows: { maxSteps, maxActiveFlows: 1000 } },
  });
  const clients = [agent, admin, await agentOf("admin-1")];
  const met = new Set();
  let flows = 0;

  async function agrees(turns) {
    const name = `flow-${++flows}`;
    const writers = clients.map((client) => ({ flow: handleOn(client, name), seen: 1 }));
    await writers[0].flow.create();
    const model = referenceFlow(maxSteps);
    const children = new Map();

    for (const { writer: index, guards, command: drawn } of turns) {
      const writer = writers[index];
      const command = aimed(drawn, model.flow.steps, [...children.values()]);
      if (!command) continue;
      // A replayed report is exempt from its guard, which has a test of its own.
      const isRepeat =
        drawn.kind === "resume" &&
        model.flow.steps.some((step) => step.id === command.id && step.results[command.attempt]);
      const expected_revision = guards && !isRepeat ? writer.seen : undefined;

      const before = model.flow.revision;
      const outcome = await send(writer.flow, command, model.flow.steps, { expected_revision }).then(
        ({ revision }) => (revision === before ? "unchanged" : "changed"),
        ({ code }) => codes[code] ?? code,
      );
      expect(outcome).toBe(model.apply(command, expected_revision));
      met.add(`${command.kind} ${outcome}`);

      const { status, revision, steps, budget } = await writer.flow.summary();
      expect({
        status,
        revision,
        used: budget.tokens_used,
        steps: steps.map((step) => [step.step_id, step.status, step.attempts, "lease_expires_at" in step]),
      }).toEqual({
        status: model.flow.status,
        revision: model.flow.revision,
        used: model.flow.used,
        steps: model.flow.steps.map((step) => [
          step.id,
          step.status,
          step.attempt,
          step.status === "dispatched" && step.claimed,
        ]),
      });
      writer.seen = revision;
      for (const step of steps.filter(({ attempts }) => attempts > 0))
        children.set(step.child_session_key, step);
    }
  }

  const turns = fc.array(turn, { minLength: 30, maxLength: 40 });
  await fc.assert(fc.asyncProperty(turns, agrees), { seed: 6, numRuns: 20, endOnFailure: true });
  expect([...met]).toEqual(
    expect.arrayContaining([
      "run conflict",
      "resume unchanged",
      "resume refused",
      "dispatch changed",
      "claim changed",
      "finish changed",
    ]),
  );
});
