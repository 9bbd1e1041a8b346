import { compile } from "@sluice/workflows/asl/compile";
import { allGraphs } from "@sluice/workflows/graphs";
import { fireAndForget } from "../world/process.ts";
import { minute, second } from "../world/time.ts";

const targets = { step: "step", turn: "turn", sweep: "sweep" };
const definitions = new Map(allGraphs(null).map((graph) => [graph.name, compile(graph, targets)]));

const nameOf = ({ execution: { flowId, epoch, key }, leg }) => `${flowId} ${key} ${epoch}.${leg}`;

function lookUp(path, data, context) {
  const [root, ...steps] = path.split(".");
  return steps.reduce((value, step) => value[step], root === "$$" ? context : data);
}

function fill(template, data, context) {
  const field = ([name, value]) =>
    name.endsWith(".$") ? [name.slice(0, -2), lookUp(value, data, context)] : [name, value];
  return Object.fromEntries(Object.entries(template).map(field));
}

/** Runs the compiled definitions as Step Functions does: with task tokens, retries and status events. */
export function createStepFunctions(world, { runTask, onClosed, onTimer }) {
  const { random, time } = world;
  const runs = new Map();
  const waits = new Map();
  const timers = new Set();

  function close(run) {
    if (run.closed) return;
    run.closed = true;
    waits.delete(run.token);
    world.note(`machine closed: ${nameOf(run.leg)}`);
    if (world.strikes("lost status event")) return;
    time.after(random.spread(5 * second), () => onClosed(run.leg));
    if (world.strikes("repeated effect")) time.after(random.spread(2 * minute), () => onClosed(run.leg));
  }

  async function tryTask(run, state, data, RetryCount) {
    const Token = random.id();
    const payload = fill(state.Parameters.Payload, data, { State: { RetryCount }, Task: { Token } });
    world.count("machine task");
    world.note(`machine task: ${nameOf(run.leg)} at ${payload.node}`);
    if (world.strikes("repeated task")) {
      time.after(random.spread(minute), () => fireAndForget(world, runTask(payload)));
    }
    if (world.strikes("aborted machine")) time.after(random.spread(minute), () => close(run));

    const invocation = runTask(payload);
    fireAndForget(world, invocation);
    const { promise, resolve, reject } = Promise.withResolvers();
    // Step Functions sees an error, though the function runs on.
    if (world.strikes("lost reply", "invoke")) time.after(random.spread(second), reject);
    if (state.Resource.endsWith(".waitForTaskToken")) {
      run.token = Token;
      waits.set(Token, resolve);
      invocation.catch(reject);
    } else {
      invocation.then((Payload) => resolve(fill(state.ResultSelector, { Payload })), reject);
    }
    return promise.finally(() => waits.delete(Token));
  }

  /** Nothing, once the retries are used up. */
  async function taskResult(run, state, data) {
    const [{ IntervalSeconds, BackoffRate, MaxDelaySeconds, MaxAttempts }] = state.Retry;
    for (let retries = 0; !run.closed; retries++) {
      const result = await tryTask(run, state, data, retries).catch(() => undefined);
      if (result || retries === MaxAttempts) return result;
      await time.sleep(Math.min(MaxDelaySeconds, IntervalSeconds * BackoffRate ** retries) * second);
    }
  }

  async function interpret(run, input) {
    const { StartAt, States } = definitions.get(run.leg.execution.graph);
    let data = input;
    for (let state = States[StartAt]; state.Type !== "Succeed"; ) {
      if (state.Type === "Choice") {
        const choice = state.Choices.find((one) => lookUp(one.Variable, data) === one.StringEquals);
        state = States[choice?.Next ?? state.Default];
        continue;
      }
      const result = await taskResult(run, state, data);
      if (!result) break;
      data = { ...data, [state.ResultPath.slice(2)]: result };
      state = States[state.Next];
    }
    close(run);
  }

  return {
    start(leg, input) {
      if (runs.has(nameOf(leg))) return;
      const run = { leg, closed: false };
      runs.set(nameOf(leg), run);
      world.spawn(() => interpret(run, { ...leg, ...input }));
    },
    stop(leg) {
      if (runs.has(nameOf(leg))) close(runs.get(nameOf(leg)));
    },
    status(leg) {
      const run = runs.get(nameOf(leg));
      if (!run) return "missing";
      if (world.strikes("stale status")) return run.closed ? "running" : "missing";
      return run.closed ? "closed" : "running";
    },
    complete(token, output) {
      waits.get(token)?.(output);
      return waits.delete(token);
    },
    isWaiting: (token) => waits.has(token),
    setTimer(at) {
      const due = Math.ceil(at / second) * second;
      if (!timers.has(due)) time.after(due - time.wall(), onTimer);
      timers.add(due);
    },
    open: () => [...runs].filter(([, { closed }]) => !closed).map(([name]) => name),
  };
}
