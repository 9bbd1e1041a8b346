import { issueSession, issueSignInToken } from "@sluice/service/access/sessions";
import { expect } from "vitest";
import { firstAdmin, newBrowser, startTeam } from "../../../access/support.ts";
import { sendTo } from "../calls.ts";

const callback = { method: "GET", path: "/v1/oidc/callback" };
const admin = { id: "admin-1" };

export async function signInExamples() {
  const world = await startTeam();
  const { url, backend, provider, startUrl } = world;

  /** A real sign-in, up to the moment when the provider sends the browser back. */
  async function comeBack(next = "/") {
    const browser = newBrowser();
    const page = await browser.go(`${startUrl}?${new URLSearchParams({ next })}`);
    const back = new URL(await browser.logIn(page, firstAdmin, callback.path));
    const headers = { cookie: [...browser.cookies].map((pair) => pair.join("=")).join("; ") };
    return { query: Object.fromEntries(back.searchParams), headers };
  }

  const sendBack = (query, headers) => sendTo(url, callback, query, { headers });
  const confirm = (response) => expect(response.headers.get("set-cookie")).toContain("sluice_session=");

  async function withOddQuery() {
    const { query, headers } = await comeBack();
    return { input: query, send: (input) => sendBack(input, headers), confirm };
  }

  function withOddClaims() {
    async function send(claims) {
      provider.accounts.set(firstAdmin, { ...claims });
      const { query, headers } = await comeBack();
      return sendBack(query, headers);
    }
    return { input: { email: firstAdmin, email_verified: true, name: "admin-2" }, send, confirm };
  }

  async function signOut() {
    const send = (input) =>
      sendTo(url, { method: "POST", path: "/v1/sign-out" }, input, {
        headers: {
          origin: url,
          cookie: `sluice_session=${encodeURIComponent(JSON.stringify(input?.session ?? "").slice(1, -1))}`,
        },
      });
    return { input: { session: await issueSession(backend.service, admin) }, send };
  }

  return {
    world,
    examples: [
      ["GET /v1/sign-in", () => ({ input: { next: "/" } })],
      [
        "POST /v1/sign-in",
        async () => ({ input: { token: await issueSignInToken(backend.service, admin) } }),
      ],
      ["POST /v1/sign-out", signOut],
      ["GET /v1/oidc/start", () => ({ input: { next: "/board", fresh: "1" } })],
      ["GET /v1/oidc/callback", withOddQuery],
      ["GET /v1/oidc/callback", withOddClaims],
    ],
  };
}
