import { errorStatus, SluiceError } from "@sluice/core/error";
import type { Log } from "@sluice/service/service";

/** What a caller is told. A fault is logged, and never passed off as a refusal. */
export function visibleError(error: unknown, log: Log): SluiceError {
  if (error instanceof SluiceError && errorStatus[error.code] < 500) return error;
  log.error("A request failed", { error });
  if (error instanceof SluiceError) return error;
  return new SluiceError(
    "internal",
    "Sluice failed while handling this. Try again; the service's log has the cause.",
  );
}

export function errorResponse(thrown: unknown, log: Log): Response {
  const error = visibleError(thrown, log);
  return Response.json({ error }, { status: errorStatus[error.code], headers: headersFor(error) });
}

function headersFor({ code, details: { retryAfterSeconds } }: SluiceError): Record<string, string> {
  if (code === "unauthenticated") return { "www-authenticate": "Bearer" };
  return retryAfterSeconds ? { "retry-after": String(retryAfterSeconds) } : {};
}
