/** The HTTPS front door. Only the service's own pages may call it from a browser. */
export function createApi(): sst.aws.ApiGatewayV2 {
  // The address is left out of the log, since it can hold whatever a caller typed.
  const format = JSON.stringify({
    requestId: "$context.requestId",
    time: "$context.requestTime",
    method: "$context.httpMethod",
    status: "$context.status",
    latencyMs: "$context.responseLatency",
    integrationError: "$context.integrationErrorMessage",
    ip: "$context.identity.sourceIp",
  });
  return new sst.aws.ApiGatewayV2("Api", {
    cors: false,
    transform: {
      stage(args) {
        args.accessLogSettings = $output(args.accessLogSettings).apply((log) => ({
          destinationArn: log?.destinationArn ?? "",
          format,
        }));
        // Bounds what a flood from strangers can cost.
        args.defaultRouteSettings = { throttlingRateLimit: 200, throttlingBurstLimit: 400 };
      },
    },
  });
}
