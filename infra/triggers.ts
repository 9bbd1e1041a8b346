import { machineArnPrefix, type Stage } from "@sluice/functions/build/stage";
import type { Functions } from "./functions.ts";

/** What runs a function when nobody calls: the clock, and an execution that closes. */
export function createTriggers(stage: $util.Output<Stage>, { sweep, status }: Functions): void {
  new sst.aws.CronV2("SweepEffects", {
    schedule: "rate(1 minute)",
    function: sweep.arn,
    event: { task: "effects" },
  });
  new sst.aws.CronV2("CheckHealth", {
    schedule: "rate(15 minutes)",
    function: sweep.arn,
    event: { task: "health" },
  });

  const closed = new aws.cloudwatch.EventRule("ExecutionClosed", {
    eventPattern: $jsonStringify({
      source: ["aws.states"],
      "detail-type": ["Step Functions Execution Status Change"],
      detail: {
        status: ["SUCCEEDED", "FAILED", "TIMED_OUT", "ABORTED"],
        stateMachineArn: [{ prefix: stage.apply(machineArnPrefix) }],
      },
    }),
  });
  new aws.cloudwatch.EventTarget("ExecutionClosedTarget", { rule: closed.name, arn: status.arn });
  new aws.lambda.Permission("ExecutionClosedPermission", {
    action: "lambda:InvokeFunction",
    function: status.name,
    principal: "events.amazonaws.com",
    sourceArn: closed.arn,
  });
}
