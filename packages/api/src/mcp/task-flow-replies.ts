import type { OutputOf } from "@sluice/core/operations/operations";
import type {
  Assignment,
  StepDetail,
  StepLine,
  TaskFlowReply,
  TaskFlowView,
} from "@sluice/core/task-flow/view";
import { bytesOf, headOf, itemsThatFit, partOfField, roomBytes, textOf } from "./size.ts";
import type { Reply } from "./tool.ts";

/** Together under 8,000 tokens, even at two bytes a token. */
const dataBytes = 11_000;
const textBytes = 4000;

const cut = (text: string, room: number): string => (bytesOf(text) <= room ? text : `${headOf(text, room)}…`);

/** The same object with each field that is too long replaced by its start. */
function shortened<Fields extends object>(fields: Fields, room: number): Record<string, unknown> {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    entries.map(([name, value]) =>
      bytesOf(value) <= room ? [name, value] : [`${name}_start`, cut(textOf(value), room)],
    ),
  );
}

const readOn =
  "A field named …_start is cut: read it with taskflow_inspect summary, `field` and any `step_id`.";

export function replyWith(lines: (string | false | undefined)[], data: Reply["data"]): Reply {
  const text = lines.filter(Boolean).join("\n");
  const more =
    bytesOf(text) > textBytes
      ? "\n(Cut. The rest is in structuredContent and taskflow_inspect summary.)"
      : "";
  return { text: cut(text, textBytes) + more, data };
}

export function headline({
  flow_id,
  status,
  revision,
}: Pick<TaskFlowReply, "flow_id" | "status" | "revision">): string {
  return `${flow_id} is ${status} at revision ${revision}.`;
}

function stepLine({ step_id, status, child_session_key: key, blocked_reason, judging }: StepLine): string {
  return [step_id, status, blocked_reason && `(${blocked_reason})`, judging && "(judging)", key]
    .filter(Boolean)
    .join(" ");
}

function assignmentText({ step_id, child_session_key, task }: Assignment): string {
  const text = task ?? `(Read it with taskflow_inspect summary, step_id "${step_id}", field "child_task".)`;
  return `Run ${step_id}, then resume with child_session_key ${child_session_key}. Its task:\n${text}`;
}

/** The reply to a write. `about` is what the action adds, and `said` what the text should say of it. */
export function writeReply(
  { steps, dispatched, warnings, ...about }: TaskFlowReply,
  ...said: (string | false | undefined)[]
): Reply {
  const isShort = ({ task }: Assignment): boolean => bytesOf(task) <= roomBytes;
  const given = itemsThatFit(
    dispatched.map((one) => (isShort(one) ? one : { ...one, task: null })),
    6500,
  );
  const warned = itemsThatFit(
    warnings.map((warning) => cut(warning, 600)),
    1500,
  );
  const rest = { ...shortened(about, 1800), dispatched: given, warnings: warned };
  const shown = itemsThatFit(steps, dataBytes - bytesOf(rest) - 500, (step) => bytesOf(step) + 1);

  const next = [
    shown.length < steps.length &&
      `${steps.length - shown.length} more steps: taskflow_inspect summary, offset ${shown.length}.`,
    (given.length < dispatched.length || given.some(({ task }) => task === null)) &&
      'Not every task is shown. Read a dispatched step\'s with taskflow_inspect summary, its step_id and field "child_task".',
    warned.length < warnings.length && `${warnings.length - warned.length} more warnings are left out.`,
  ]
    .filter(Boolean)
    .join(" ");
  return replyWith(
    [
      headline(about),
      ...said,
      ...warned.map((warning) => `Warning: ${warning}`),
      next,
      ...given.map(assignmentText),
      ...shown.map(stepLine),
    ],
    { ...rest, steps: shown, ...(next && { next }) },
  );
}

export function resumeReply({ result, note, ...reply }: OutputOf<"resumeStep">): Reply {
  const step = reply.steps.find(({ step_id }) => step_id === reply.step_id);
  // The caller has the result already.
  const { result: _, structured_result: __, truncated: ___, ...gates } = result ?? {};
  const about = { ...reply, result: gates, note: note && cut(note, 1500) };
  return writeReply(
    about,
    step && stepLine(step),
    step?.judging && "Call wait_all for the verdict.",
    about.note,
  );
}

export function summaryReply(
  { steps, results, evidence, repos: _, ...flow }: TaskFlowView,
  offset: number,
): Reply {
  const rows = evidence.map(({ file_hashes: __, ...row }) => row);
  const { steps_total, steps_done, owner, created_at, updated_at, ...rest } = flow;
  const about = shortened({ ...rest, evidence: rows }, 700);

  const resultOf = new Map(results.map((result) => [result.step_id, result]));
  const items = steps
    .slice(offset)
    .map(({ task, task_truncated, dispatched_at, stale, priority, attempts, ...step }) => {
      const result = resultOf.get(step.step_id);
      const shown = shortened(
        { task, ...step, stale: stale || undefined, priority: priority || undefined },
        300,
      );
      // A retried step still holds the result of the child before, which its line must not pass off as this one's.
      const isPresent = result?.child_session_key === step.child_session_key;
      const hasStopped = step.status === "failed" || step.status === "blocked";
      const said = (hasStopped && step.note) || (isPresent && result.result);
      const line = stepLine(step) + (said ? `: ${cut(said, 150)}` : "");
      return { line, step: shown, result: result && shortened(result, 500) };
    });
  const page = itemsThatFit(items, dataBytes - bytesOf(about) - 400, ({ step, result }) =>
    bytesOf([step, result]),
  );

  const next_offset = page.length < items.length ? offset + page.length : undefined;
  const next = [next_offset && `For more steps, call again with offset ${next_offset}.`, readOn]
    .filter(Boolean)
    .join(" ");
  const data = {
    ...about,
    steps: page.map(({ step }) => step),
    results: page.flatMap(({ result }) => result ?? []),
  };
  return replyWith(
    [
      `${headline(flow)} ${steps_done} of ${steps_total} steps are done.`,
      flow.stale && "It is stale: it has waited over 24 hours.",
      next,
      ...page.map(({ line }) => line),
    ],
    { ...data, steps_total, next_offset, next },
  );
}

export function flatStep({ result, ...step }: StepDetail): Record<string, unknown> {
  return { ...result, ...step };
}

export function stepReply(step: StepDetail): Reply {
  const fits = [5000, 1500, 600].map((room) => shortened(flatStep(step), room));
  const data = fits.find((fields) => bytesOf(fields) <= dataBytes - 300) ?? shortened(flatStep(step), 300);
  return replyWith([readOn, JSON.stringify(data)], { ...data, next: readOn });
}

/** One field in whole, a part at a time. */
export function fieldReply(fields: Record<string, unknown>, field: string, offset: number): Reply {
  const { text: part, nextOffset: next_offset } = partOfField(fields, field, offset, 6900);
  const next =
    next_offset === undefined ? "This is the end." : `Call again with offset ${next_offset} for more.`;
  return { text: `${part}\n(${next})`, data: { field, text: part, next_offset, next } };
}
