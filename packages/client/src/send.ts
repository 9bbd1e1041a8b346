import { type ErrorCode, SluiceError } from "@sluice/core/error";

/** A `fetch` whose every failure is a `SluiceError`, but for the caller's own abort. */
export async function send(url: string, init: RequestInit): Promise<Response> {
  const { origin } = new URL(url);
  const response = await fetch(url, init).catch((cause: unknown) => {
    if (init.signal?.aborted) throw cause;
    throw new SluiceError("unavailable", `Cannot reach ${origin}. Is the service running?`, {}, { cause });
  });
  if (response.ok) return response;

  const body = (await response.json().catch(() => ({}))) as { error?: { code?: ErrorCode; message: string } };
  if (!body.error?.code)
    throw new SluiceError("unavailable", `${origin} answered with HTTP ${response.status}.`);
  const { code, message, ...details } = body.error;
  throw new SluiceError(code, message, details);
}
