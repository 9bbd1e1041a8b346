// Named one by one, so that the bundler leaves the rest out of the chunk that is loaded on demand.
export {
  BatchGetBuildsCommand,
  CodeBuildClient,
  StartBuildCommand,
  StopBuildCommand,
} from "@aws-sdk/client-codebuild";
