import { operations } from "@sluice/core/operations/operations";
import { StepStatus } from "@sluice/core/task-flow/fields";
import { z } from "zod";
import type { Given } from "./act.ts";
import { act } from "./act.ts";
import { fieldReply, flatStep, stepReply, summaryReply } from "./inspect-replies.ts";
import { itemsThatFit } from "./size.ts";
import { headline, replyWith, resumeReply, writeReply } from "./task-flow-replies.ts";
import { defineTool, type Tool } from "./tool.ts";

const object = z.record(z.string(), z.unknown());
const text = z.string();
const names = z.array(text);
const { runTask, resumeStep, listTaskFlows } = operations;

// The operations check each value. These schemas only have to tell a model the shapes, in few tokens.
const common = z.strictObject({ flow_id: text, session: text, file_hashes: z.record(text, text) });

const flowTool = defineTool({
  name: "taskflow_flow",
  description: `Keeps a long job as a durable graph of steps. create (you choose flow_id; an active one is returned as it is), \
set_waiting, finish (refused while a step is open or evidence is failing or stale), fail, cancel, budget. \
On all taskflow tools: expected_revision guards a write; session divides your flow ids; file_hashes {path: hash} reports files as they are now.`,
  input: common
    .extend({
      expected_revision: z.int(),
      description: text,
      initial_state: object,
      deadline_hours: z.number(),
      repo: z
        .union([text, object])
        .describe(`For service steps to read: "." (this checkout, with sluice mcp) or a run's id`),
      change_id: text.describe("Steps may write while this change's plan is approved"),
      wait_reason: text,
      summary: text,
      reason: text,
      budget_action: z.enum(["query", "set"]),
      token_budget: z.int(),
    })
    .partial()
    .extend({ action: z.enum(["create", "set_waiting", "finish", "fail", "cancel", "budget"]) }),
  async run(input, link) {
    switch (input.action) {
      case "create": {
        const taken = input.repo === "." ? await link.snapshot?.() : undefined;
        const reply = await act(link, "createTaskFlow", { ...input, repo: taken?.base ?? input.repo });
        return writeReply({ ...reply, warnings: [...reply.warnings, ...(taken?.notes ?? [])] });
      }
      case "set_waiting":
        return writeReply(await act(link, "setTaskFlowWaiting", input));
      case "finish":
        return writeReply(await act(link, "finishTaskFlow", input));
      case "fail":
        return writeReply(await act(link, "failTaskFlow", input));
      case "cancel":
        return writeReply(await act(link, "cancelTaskFlow", input));
      case "budget": {
        const sets = input.budget_action ? input.budget_action === "set" : input.token_budget !== undefined;
        const reply = await act(link, sets ? "setTaskFlowBudget" : "getTaskFlowBudget", input);
        const { state, tokens_used, tokens_remaining, reported } = reply.budget;
        const about = { ...reply, budget: { ...reply.budget, reported: itemsThatFit(reported, 1000) } };
        return writeReply(about, `Budget ${state}: ${tokens_used} tokens used, ${tokens_remaining} left.`);
      }
    }
  },
});

/** A value that the summary had to cut stays as it is when its step is sent back. */
function withoutCuts(step: Given): Given {
  return Object.fromEntries(Object.entries(step).filter(([field]) => !field.endsWith("_start")));
}

const stepTool = defineTool({
  name: "taskflow_step",
  description: `run_task adds a step and dispatches it once depends_on are done. With executor service (the default if a model is set) \
Sluice runs it: wait_all (up to 25 s a call), then read the summary. With external you get its task and child_session_key: run it, then resume. \
A result is checked against response_schema, then judged by judge_criteria. dispatch starts ready steps, all or none. \
update_steps replaces the whole list; omitted fields are kept. claim leases the next external step, or renews child_session_key's lease. \
To verify a stale step, resume it with only evidence.`,
  input: common
    .extend({
      expected_revision: z.int(),
      task: text,
      label: text,
      depends_on: names,
      executor: runTask.input.shape.executor,
      validation_criteria: text,
      judge_criteria: text,
      judge_model: text,
      retry_policy: runTask.input.shape.retry_policy,
      response_schema: object,
      expected_params: object,
      input_bindings: z.record(text, text).describe('Such as {"files": "step-1.structured_result.files"}'),
      file_deps: names,
      functional_role: runTask.input.shape.functional_role,
      step_model: text,
      step_timeout_seconds: z.number(),
      priority: z.int().describe("Higher goes first"),
      step_ids: names,
      steps: z.array(
        z.looseObject({
          step_id: text,
          task: text.optional(),
          depends_on: names.optional(),
          status: StepStatus.optional(),
        }),
      ),
      timeout_seconds: z.number(),
      poll_interval_seconds: z.number(),
      child_session_key: text,
      result: text,
      structured_result: z.union([object, z.array(z.unknown()), z.number(), z.boolean(), text]),
      step_outcome: resumeStep.input.shape.step_outcome,
      failure_kind: resumeStep.input.shape.failure_kind,
      token_usage: resumeStep.input.shape.token_usage,
      auto_dispatch: z.boolean(),
      evidence: resumeStep.input.shape.evidence,
      lease_seconds: z.number(),
    })
    .partial()
    .extend({ action: z.enum(["run_task", "dispatch", "update_steps", "wait_all", "resume", "claim"]) }),
  async run(input, link) {
    switch (input.action) {
      case "run_task": {
        const reply = await act(link, "runTask", input);
        return writeReply(reply, `Added ${reply.step_id}.`);
      }
      case "dispatch":
        return writeReply(await act(link, "dispatchSteps", input));
      case "update_steps":
        return writeReply(await act(link, "updateSteps", { ...input, steps: input.steps?.map(withoutCuts) }));
      case "resume":
        return resumeReply(await act(link, "resumeStep", input));
      case "claim": {
        const reply = await act(link, "claimStep", input);
        return writeReply(reply, reply.step_id === null && "No step is waiting for a worker.");
      }
      case "wait_all": {
        const reply = await act(link, "waitForSteps", input);
        const advice = reply.settled
          ? "Every step has settled. Read the results with taskflow_inspect summary."
          : "Steps are still running. Call resume for each of yours that has ended, and call wait_all again. If an external step was dispatched without you, claim it or read its child_task with taskflow_inspect summary.";
        const about = { ...reply, advice };
        return writeReply(about, advice);
      }
    }
  },
});

const inspectTool = defineTool({
  name: "taskflow_inspect",
  description: `summary: status, revision, steps, results and evidence; read it after a conflict. With step_id, one step; with field, \
the whole of one long value. progress: percent, counts and an estimate. list: your flows.`,
  readOnly: true,
  input: common
    .extend({
      step_id: text,
      field: text,
      offset: z.int().min(0),
      status: listTaskFlows.input.shape.status,
      cursor: text,
    })
    .partial()
    .extend({ action: z.enum(["summary", "progress", "list"]) }),
  async run(input, link) {
    const { field, offset = 0 } = input;
    switch (input.action) {
      case "summary": {
        if (input.step_id !== undefined) {
          const step = await act(link, "getStep", input);
          return field ? fieldReply(flatStep(step), field, offset) : stepReply(step);
        }
        const flow = await act(link, "getTaskFlow", input);
        return field ? fieldReply(flow, field, offset) : summaryReply(flow, offset);
      }
      case "progress": {
        const progress = await act(link, "getTaskFlowProgress", input);
        const { flow_id, status, revision, percent, ...rest } = progress;
        return replyWith([`${headline(progress)} ${percent}% complete.`, JSON.stringify(rest)], progress);
      }
      case "list": {
        const { items, nextCursor } = await act(link, "listTaskFlows", { ...input, scope: "space" });
        const all = items.map(({ flow_id, status, revision, stale, steps_done, steps_total }) => {
          return { flow_id, status, revision, stale, steps_done, steps_total };
        });
        const flows = itemsThatFit(all);
        const next_cursor = flows.length < all.length ? flows.at(-1)?.flow_id : nextCursor;
        const next = next_cursor
          ? `For more, call again with cursor ${JSON.stringify(next_cursor)}.`
          : "That is all.";
        return replyWith([`${flows.length} listed. ${next}`, ...flows.map(headline)], {
          flows,
          next_cursor,
          next,
        });
      }
    }
  },
});

export const taskFlowTools: Tool[] = [flowTool, stepTool, inspectTool];
