import { lambdaPayloadBytes } from "./http-api.ts";

export type Invoke = (event: unknown) => Promise<unknown>;

/** Stands in for Lambda. An instance serves one event at a time, so only the store is shared between callers. */
export function lambda(coldStart: () => Invoke): Invoke {
  const idle: Invoke[] = [];
  return async (event) => {
    const instance = idle.pop() ?? coldStart();
    try {
      const reply = JSON.stringify((await instance(event)) ?? null);
      if (Buffer.byteLength(reply) > lambdaPayloadBytes)
        throw new RangeError("The reply is over Lambda's 6 MB");
      return JSON.parse(reply);
    } finally {
      idle.push(instance);
    }
  };
}
