import { createClient } from "@sluice/client/client";
import { startOidcProvider } from "@sluice/testkit/oidc/provider";
import { onTestFinished } from "vitest";
import { startWorld } from "../support/world.ts";

export const firstAdmin = "first-admin@example.com";

/** The code of a refusal, or "done". */
export const outcomeOf = (call) =>
  call.then(
    () => "done",
    (error) => error.code ?? Promise.reject(error),
  );

/** Follows redirects and keeps cookies, but stays on loopback. */
export function newBrowser() {
  const cookies = new Map();

  async function request(url, init = {}) {
    if (new URL(url).hostname !== "127.0.0.1") throw new Error(`Sent away to ${url}`);
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(url, { ...init, headers: { cookie }, redirect: "manual" });
    await response.arrayBuffer();
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return response;
  }

  /** Resolves to the address it ends at, or to the first that includes `stopAt`. */
  async function go(url, { stopAt, ...init } = {}) {
    const location = (await request(url, init)).headers.get("location");
    if (!location) return url;
    const next = new URL(location, url).href;
    return stopAt && next.includes(stopAt) ? next : go(next, { stopAt });
  }

  const logIn = (page, login, stopAt) =>
    go(page, { method: "POST", body: new URLSearchParams({ login }), stopAt });
  return { cookies, request, go, logIn };
}

/** A service whose people sign in through a real provider. */
export async function startTeam(options) {
  const provider = await startOidcProvider(options);
  onTestFinished(() => provider.close());
  const world = await startWorld({ oidc: { ...provider.settings, firstAdmin: "First-Admin@Example.com" } });
  const { url } = world;
  provider.allow(url);
  const startUrl = (await (await fetch(`${url}/v1/sign-in`)).json()).url;

  async function signIn(login, next = "/") {
    const browser = newBrowser();
    const page = await browser.go(`${startUrl}?${new URLSearchParams({ next })}`);
    const end = new URL(await browser.logIn(page, login));
    const session = browser.cookies.get("sluice_session");
    return {
      browser,
      end,
      error: end.searchParams.get("error"),
      session,
      client: createClient({ url, session }),
    };
  }

  return { ...world, provider, startUrl, signIn };
}
