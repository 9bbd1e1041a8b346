import type { DynamoDBClientConfig } from "@aws-sdk/client-dynamodb";
import { SluiceError } from "@sluice/core/error";

/** Left empty, a client takes its region and credentials from the environment. */
export type ClientOptions = Pick<DynamoDBClientConfig, "region" | "credentials" | "requestHandler"> & {
  endpoint?: string;
};

/** By default the SDK waits for ever, which would turn one dead socket into a function's timeout. */
export function withTimeouts(options: ClientOptions): ClientOptions {
  const requestHandler = { connectionTimeout: 3000, requestTimeout: 10_000, throwOnRequestTimeout: true };
  return { requestHandler, ...options };
}

/** Opens at the first use, so that a request which needs no such client does not pay for loading it. */
export function onFirstUse<Opened>(open: () => Promise<Opened>): () => Promise<Opened> {
  let opened: Promise<Opened> | undefined;
  return () => {
    opened ??= open();
    return opened;
  };
}

export function isNamed(error: unknown, ...names: string[]): boolean {
  return error instanceof Error && names.includes(error.name);
}

/** AWS's own message names accounts and roles, so it stays in the cause, for the log. */
export function unavailable(service: string, cause: unknown): SluiceError {
  return new SluiceError("unavailable", `${service} cannot be used just now. Try again.`, {}, { cause });
}

/** The reply, or nothing if AWS refused with one of the `expected` errors. */
export async function ask<Reply>(
  service: string,
  request: Promise<Reply>,
  ...expected: string[]
): Promise<Reply | undefined> {
  try {
    return await request;
  } catch (error) {
    if (isNamed(error, ...expected)) return undefined;
    throw unavailable(service, error);
  }
}
