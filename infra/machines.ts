import { namePrefix } from "@sluice/functions/build/stage";
import type { Artifacts } from "./artifacts.ts";
import { type Functions, titleOf } from "./functions.ts";

/** SST's own builder writes definitions that AWS refuses, and a broad role, so these are plain resources. */
export function createMachines({ machines }: Artifacts, { step, turn, sweep }: Functions): void {
  const targets = $output<Record<string, $util.Output<string>>>({
    step: step.arn,
    turn: turn.arn,
    sweep: sweep.arn,
  });
  const policy = targets.apply((arns) =>
    JSON.stringify({
      Version: "2012-10-17",
      Statement: [{ Effect: "Allow", Action: ["lambda:InvokeFunction"], Resource: Object.values(arns) }],
    }),
  );
  const role = new aws.iam.Role("MachinesRole", {
    assumeRolePolicy: aws.iam.assumeRolePolicyForPrincipal({ Service: "states.amazonaws.com" }),
    inlinePolicies: [{ name: "inline", policy }],
  });

  for (const [name, definition] of Object.entries(machines)) {
    new aws.sfn.StateMachine(`${titleOf(name)}Machine`, {
      name: namePrefix($app.stage) + name,
      roleArn: role.arn,
      definition: targets.apply((arns) =>
        JSON.stringify(definition, null, 2).replace(/{{(\w+)}}/g, (_, target: string) => arns[target]),
      ),
    });
  }
}
