import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import type { Site } from "../site.ts";

function isSecure(site: Site): boolean {
  return site.origins.every((origin) => origin.startsWith("https:"));
}

/**
 * A browser takes a `__Host-` cookie only from the host itself and over HTTPS. Without the prefix, a sibling
 * subdomain could plant a session of its own choosing.
 */
export function cookieName(site: Site, name: string): string {
  return isSecure(site) ? `__Host-${name}` : name;
}

export function readCookie(context: Context, site: Site, name: string): string | undefined {
  return getCookie(context, cookieName(site, name));
}

/** Lax, so that the cookie comes along with a link from Slack or a redirect from the provider. */
export function writeCookie(context: Context, site: Site, name: string, value: string, lifeMs: number): void {
  setCookie(context, cookieName(site, name), value, {
    httpOnly: true,
    sameSite: "Lax",
    secure: isSecure(site),
    maxAge: lifeMs / 1000,
  });
}

export function clearCookie(context: Context, site: Site, name: string): void {
  writeCookie(context, site, name, "", 0);
}
