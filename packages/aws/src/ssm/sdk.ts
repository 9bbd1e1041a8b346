// Named one by one, so that the bundler leaves the rest out of the chunk that is loaded on demand.
export { GetParameterCommand, PutParameterCommand, SSMClient } from "@aws-sdk/client-ssm";
