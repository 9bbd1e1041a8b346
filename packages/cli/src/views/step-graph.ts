interface Node {
  step_id: string;
  depends_on: string[];
}

/** Past this the lines are harder to follow than the names beside them. */
const maxLanes = 16;

/** The flow's own order, except that each step comes after those it depends on. */
function inOrder<Step extends Node>(steps: Step[]): Step[] {
  const byId = new Map(steps.map((step) => [step.step_id, step]));
  const ordered = new Set<Step>();
  function visit(step: Step | undefined): void {
    if (!step || ordered.has(step)) return;
    for (const id of step.depends_on) visit(byId.get(id));
    ordered.add(step);
  }
  steps.forEach(visit);
  return [...ordered];
}

/**
 * Draws the graph down the page, one step to a line. A lane runs from a step to its last dependent,
 * and a step is joined to the lane of each step that it depends on.
 */
export function drawGraph<Step extends Node>(steps: Step[]): { step: Step; drawing: string }[] {
  const ordered = inOrder(steps);
  const lastDependent = new Map(ordered.flatMap((step) => step.depends_on.map((id) => [id, step] as const)));
  const lanes: (string | null)[] = [];
  let above = -1;
  /** Never straight below the last step, where it would seem to follow from it. */
  const freeLane = (): number =>
    [...lanes, null, null].findIndex((source, lane) => !source && lane !== above);

  const rows = ordered.map((step) => {
    const joined = step.depends_on.map((id) => lanes.indexOf(id));
    const ending = joined.filter((lane) => lastDependent.get(lanes[lane] ?? "") === step);
    const own = ending.length > 0 ? Math.min(...ending) : freeLane();
    above = own;
    const [left, right] = [Math.min(own, ...joined), Math.max(own, ...joined)];
    for (const lane of ending) lanes[lane] = null;
    lanes[own] = lastDependent.has(step.step_id) ? step.step_id : null;

    const cells = lanes.map((source, lane) => {
      const edge = lane === left ? 0 : lane === right ? 2 : 1;
      const gap = lane >= left && lane < right ? "─" : " ";
      if (lane === own) return `●${gap}`;
      if (joined.includes(lane)) return (source ? "├┼┤" : "╰┴╯").charAt(edge) + gap;
      return (source ? "│" : gap) + gap;
    });
    return { step, drawing: cells.join("").trimEnd() };
  });
  return lanes.length > maxLanes ? rows.map(({ step }) => ({ step, drawing: "●" })) : rows;
}
