import { condition, defineSignal, defineUpdate, proxyActivities, setHandler } from "@temporalio/workflow";
import { fiveSteps } from "./steps.mjs";

const { step } = proxyActivities({ startToCloseTimeout: 60_000 });

export async function flow() {
  const state = { before: 0, approved: false };
  setHandler(defineUpdate("atGate"), () => condition(() => state.before > 0));
  setHandler(defineSignal("approve"), () => {
    state.approved = true;
  });
  state.before = await fiveSteps(0, step);
  await condition(() => state.approved);
  return fiveSteps(state.before, step);
}
