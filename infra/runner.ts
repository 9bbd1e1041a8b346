import { buildMinutes, buildspecFor, runnerArchiveKey } from "@sluice/functions/build/buildspec";
import { runnerProject, type Stage } from "@sluice/functions/build/stage";
import type { Artifacts } from "./artifacts.ts";
import type { DeploySettings } from "./deploy/settings.ts";

const defaultImage = "aws/codebuild/standard:7.0";

/** The hosted runner. A repository's code may get at the role's credentials, so they are worth nothing. */
export function createRunner(
  stage: $util.Output<Stage>,
  origin: $util.Input<string>,
  { runnerArchive }: Artifacts,
  { runnerImage = defaultImage, runnerSize = "small" }: DeploySettings,
): void {
  const name = runnerProject($app.stage);
  const logs = new aws.cloudwatch.LogGroup("RunnerLogs", {
    name: `/aws/codebuild/${name}`,
    retentionInDays: 30,
  });

  new aws.s3.BucketObjectv2("RunnerArchive", {
    bucket: stage.bucket,
    key: runnerArchiveKey,
    source: new $util.asset.FileAsset(runnerArchive.file),
  });

  const role = new aws.iam.Role("RunnerRole", {
    assumeRolePolicy: $jsonStringify({
      Version: "2012-10-17",
      Statement: [
        {
          Effect: "Allow",
          Principal: { Service: "codebuild.amazonaws.com" },
          Action: "sts:AssumeRole",
          Condition: { StringEquals: { "aws:SourceAccount": stage.account } },
        },
      ],
    }),
    inlinePolicies: [
      {
        name: "logs",
        policy: $jsonStringify({
          Version: "2012-10-17",
          Statement: [
            {
              Effect: "Allow",
              Action: ["logs:CreateLogStream", "logs:PutLogEvents"],
              Resource: $interpolate`${logs.arn}:*`,
            },
          ],
        }),
      },
    ],
  });

  new aws.codebuild.Project("Runner", {
    name,
    description: "Runs one flow's jobs",
    serviceRole: role.arn,
    // A connected source would put its token within the build's reach.
    source: { type: "NO_SOURCE", buildspec: JSON.stringify(buildspecFor(runnerArchive.sha256)) },
    artifacts: { type: "NO_ARTIFACTS" },
    buildTimeout: buildMinutes,
    // Well within a ticket's life.
    queuedTimeout: 10,
    environment: {
      type: "LINUX_CONTAINER",
      image: runnerImage,
      computeType: `BUILD_GENERAL1_${runnerSize.toUpperCase()}`,
      imagePullCredentialsType: "CODEBUILD",
      // The sandbox makes namespaces, which an unprivileged container may not.
      privilegedMode: true,
      environmentVariables: [{ name: "SLUICE_URL", value: origin }],
    },
    logsConfig: { cloudwatchLogs: { groupName: logs.name } },
  });
}
