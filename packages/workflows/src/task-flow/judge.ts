import { loadText } from "@sluice/core/task-flow/text";
import { applyVerdict, type Verdict } from "@sluice/core/task-flow/verdict";
import { judgeCall } from "@sluice/model/roles/task-step";
import { call } from "../engine/need.ts";
import { type Assigned, endWith, type StepNext, type StepVisit } from "./visit.ts";

export async function judge(visit: StepVisit, { flow, step, brief, spec }: Assigned): Promise<StepNext> {
  const { load } = visit;
  if (!step.result) throw new Error(`${step.id} has no result to judge`);
  const { text, structured, schemaValidated, criteria, outcome } = await load(step.result);
  const evidence = (await load(flow.proof)).rows
    .filter(({ stepId }) => stepId === step.id)
    .map(({ command, exitCode, source, exploratory }) => ({ command, exitCode, source, exploratory }));
  const result =
    schemaValidated && structured ? JSON.stringify(await load(structured)) : await loadText(text, load);

  const inputs = { task: await load(brief.text), criteria, result: result || "(empty)", outcome, evidence };
  const heard = await visit.need(call<Verdict>("judge", judgeCall(spec.terms.judge_model, inputs)));
  return endWith(visit, (current, judged, facts) => {
    if ("result" in heard) return applyVerdict(current, judged, heard.result, facts);
    // The judge was reached and would not or could not decide, which the result itself may have brought about.
    const reason = `The judge's call ended without a verdict (${heard.failed}).`;
    return applyVerdict(current, judged, { verdict: "block", reason }, facts);
  });
}
