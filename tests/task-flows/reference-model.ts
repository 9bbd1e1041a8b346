/** Task flows as docs/task-flows.md describes them, in the plainest terms. It shares no code with the service. */
export function referenceFlow(maxSteps) {
  const flow = { status: "running", revision: 1, steps: [], issued: 0, used: 0, budget: Infinity };
  const find = (id) => flow.steps.find((step) => step.id === id);
  const isOpen = ({ status }) => !["done", "skipped", "cancelled"].includes(status);
  const isOver = () => flow.used >= flow.budget;
  const start = (step) =>
    Object.assign(step, { status: "dispatched", attempt: step.attempt + 1, claimed: false, due: false });

  /** Steps only ever depend on earlier ones here, so one pass is enough. */
  function follow(due) {
    for (const step of flow.steps.filter(({ status }) => status === "blocked" || status === "ready")) {
      const needs = step.needs.map((id) => find(id).status);
      if (needs.includes("skipped")) step.status = "skipped";
      else if (needs.some((status) => status !== "done")) step.status = "blocked";
      else if (step.status === "blocked") Object.assign(step, { status: "ready", due });
    }
  }

  const commands = {
    run({ needs, priority, retries, hasSchema }) {
      if (flow.steps.length >= maxSteps || !needs.every(find)) return "refused";
      if (isOver() && needs.every((id) => find(id).status === "done")) return "refused";
      const id = `step-${++flow.issued}`;
      flow.steps.push({
        id,
        needs,
        priority,
        retries,
        hasSchema,
        status: "blocked",
        attempt: 0,
        used: 0,
        results: {},
      });
      follow(true);
    },
    resume({ id, attempt, result, outcome, auto, tokens }) {
      const step = find(id);
      if (step?.status !== "dispatched" || step.attempt !== attempt) return "refused";
      step.results[attempt] = result;
      Object.assign(flow, { status: "running", used: flow.used + tokens });
      if (outcome === "skipped") step.status = "skipped";
      else if (outcome !== "failure" && (!step.hasSchema || result === "{}")) step.status = "done";
      else if (step.used++ < step.retries) Object.assign(step, { status: "ready", due: true });
      else step.status = "failed";
      follow(auto);
    },
    dispatch({ ids }) {
      if (isOver() || ids.some((id) => find(id)?.status !== "ready")) return "refused";
      ids.map(find).forEach(start);
    },
    claim() {
      const free = flow.steps.filter(({ status, claimed }) => status === "dispatched" && !claimed);
      const [first] = free.sort((a, b) => b.priority - a.priority);
      if (!first) return "unchanged";
      first.claimed = true;
    },
    mark({ id, status }) {
      const step = find(id);
      if (!step || step.status === status) return;
      if (step.status === "done" || (step.status === "dispatched" && status === "ready")) return "refused";
      Object.assign(step, { status, due: false, used: 0 });
      follow(false);
    },
    remove({ id }) {
      if (flow.steps.some(({ needs }) => needs.includes(id))) return "refused";
      flow.steps = flow.steps.filter((step) => step.id !== id);
    },
    wait: () => void Object.assign(flow, { status: "waiting" }),
    budget: ({ tokens }) => void Object.assign(flow, { budget: tokens }),
    finish() {
      if (flow.steps.some(isOpen)) return "refused";
      flow.status = "done";
    },
  };

  function apply(command, expectedRevision = flow.revision) {
    if (expectedRevision !== flow.revision) return "conflict";
    if (command.kind === "resume" && find(command.id)?.results[command.attempt] === command.result)
      return "unchanged";
    if (flow.status === "done") return "refused";
    const outcome = commands[command.kind](command);
    if (outcome) return outcome;
    if (!isOver()) flow.steps.filter(({ status, due }) => status === "ready" && due).forEach(start);
    flow.revision++;
    return "changed";
  }

  return { flow, apply };
}
