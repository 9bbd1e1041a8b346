import { permissionsOf } from "@sluice/functions/build/permissions";
import { accessesOf, allows, operationOf } from "@sluice/testkit/aws/iam";
import { NodeHttpHandler } from "@smithy/node-http-handler";
import { clientsWith } from "./resources.ts";

const http = new NodeHttpHandler();
const textOf = ({ body }) => (typeof body === "string" ? body : new TextDecoder().decode(body));

/**
 * Sits between a stage's functions and the stand-ins. It records each call and holds it against the
 * function's policy. A test may set `intercept` to put a fault there.
 */
export function wireOf(stage) {
  const policies = permissionsOf(stage);
  const wire = { calls: [], denied: new Set(), intercept: (_call, send) => send(), clientsOf };

  function clientsOf(caller, ownEndpoints) {
    return clientsWith(
      (service) => ({
        requestHandler: {
          async handle(request, options) {
            const call = { caller, service, operation: operationOf(request), request, body: textOf(request) };
            const reply = await wire.intercept(call, () => http.handle(request, options));
            call.accesses = accessesOf(service, request, reply.response.statusCode);
            wire.calls.push(call);
            for (const access of call.accesses) {
              if (!allows(policies[caller], access))
                wire.denied.add(`${caller}: ${access.action} on ${access.resource}`);
            }
            return reply;
          },
        },
      }),
      ownEndpoints,
    );
  }
  return wire;
}
