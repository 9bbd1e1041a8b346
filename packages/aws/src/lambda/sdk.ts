// Named one by one, so that the bundler leaves the rest out of the chunk that is loaded on demand.
export { InvokeCommand, LambdaClient } from "@aws-sdk/client-lambda";
