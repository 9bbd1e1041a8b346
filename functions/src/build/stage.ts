/** Where a stage is, and what it has. */
export interface Stage {
  name: string;
  partition: string;
  region: string;
  account: string;
  table: string;
  bucket: string;
  model: "anthropic" | "bedrock";
}

/** A stage's name has no underscore, so no stage's prefix is the start of another's. */
export const namePrefix = (stage: string): string => `sluice_${stage}_`;

export const runnerProject = (stage: string): string => `${namePrefix(stage)}runner`;

export function machineArnPrefix({ name, partition, region, account }: Stage): string {
  return `arn:${partition}:states:${region}:${account}:stateMachine:${namePrefix(name)}`;
}
