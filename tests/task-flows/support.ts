import { startWorld } from "../support/world.ts";

/** A flow's operations, bound to one client and one name. */
export function handleOn(client, flow_id, session) {
  const bind = (name) => (input, options) => client[name]({ flow_id, session, ...input }, options);
  const flow = {
    create: bind("createTaskFlow"),
    run: (task, more) => bind("runTask")({ task, ...more }),
    resume: ({ child_session_key }, result, more) =>
      bind("resumeStep")({ child_session_key, result, ...more }),
    dispatch: (...step_ids) => bind("dispatchSteps")({ step_ids }),
    dispatchWith: bind("dispatchSteps"),
    update: (steps, more) => bind("updateSteps")({ steps, ...more }),
    claim: bind("claimStep"),
    waitAll: bind("waitForSteps"),
    setWaiting: bind("setTaskFlowWaiting"),
    finish: bind("finishTaskFlow"),
    fail: bind("failTaskFlow"),
    cancel: bind("cancelTaskFlow"),
    setBudget: (token_budget, more) => bind("setTaskFlowBudget")({ token_budget, ...more }),
    reportFiles: (file_hashes) => bind("reportTaskFlowFiles")({ file_hashes }),
    summary: bind("getTaskFlow"),
    progress: bind("getTaskFlowProgress"),
    step: (step_id) => bind("getStep")({ step_id }),
    /** Follows the event log until the summary satisfies `isReached`. */
    async when(isReached) {
      for (;;) {
        const view = await flow.summary();
        if (isReached(view)) return view;
        await client.listEvents({ flowId: view.id, after: view.revision, wait: 5 });
      }
    },
    async settled() {
      while (!(await flow.waitAll()).settled);
      return flow.summary();
    },
  };
  return flow;
}

/** A world, and in it the agent's flow `job`. */
export async function flowWorld({ settings, create, ...options } = {}) {
  const world = await startWorld(options);
  if (settings) await world.admin.updateSettings(settings);
  const flow = handleOn(world.agent, "job");
  await flow.create(create);
  return { ...world, flow };
}

export const statuses = ({ steps }) => steps.map(({ status }) => status);

/** The error that a call is refused with. */
export function refusal(call) {
  return call.then(
    (reply) => Promise.reject(new Error(`Not refused: ${JSON.stringify(reply).slice(0, 300)}`)),
    (error) => error,
  );
}

export const failureCodes = async (call) => (await refusal(call)).details.failures.map(({ code }) => code);

export const filesSchema = {
  type: "object",
  properties: { files: { type: "array", items: { type: "string" } } },
  required: ["files"],
};

export const retryAtOnce = (max_retries, ...retry_on) => ({ max_retries, retry_delay_seconds: 0, retry_on });
