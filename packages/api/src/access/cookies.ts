import type { CookieOptions } from "hono/utils/cookie";
import type { Site } from "../site.ts";

/** Lax, so that the cookie comes along with a link from Slack or a redirect from the provider. */
export function cookieOptions(site: Site, lifeMs: number): CookieOptions {
  return {
    httpOnly: true,
    sameSite: "Lax",
    secure: site.origins.every((origin) => origin.startsWith("https:")),
    maxAge: lifeMs / 1000,
  };
}
