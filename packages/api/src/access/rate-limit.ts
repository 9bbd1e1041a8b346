import { SluiceError } from "@sluice/core/error";
import { idOf } from "@sluice/service/access/credentials";
import { createMeter } from "@sluice/service/access/meter";
import type { Service } from "@sluice/service/service";
import type { MiddlewareHandler } from "hono";
import { credentialOf } from "../authenticate.ts";
import type { Site } from "../site.ts";

export function limitRate(service: Service, site: Site, perMinute: number): MiddlewareHandler {
  const meter = createMeter(service, perMinute);
  return async (context, next) => {
    const credential = credentialOf(context, site);
    if (!credential) return next();
    const { sha256 } = idOf(credential.token);

    const retryAfterSeconds = meter.secondsToWait(sha256);
    if (retryAfterSeconds > 0) {
      const message = `This credential is past its limit of ${perMinute} requests a minute. Try again in ${retryAfterSeconds} s.`;
      throw new SluiceError("rate_limited", message, { retryAfterSeconds });
    }

    await next();
    // Only a real credential is counted, so a made-up one cannot cause a write.
    if (context.get("isAuthenticated")) service.background.run(meter.count(sha256));
  };
}
