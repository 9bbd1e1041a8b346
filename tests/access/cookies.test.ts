import { createApi } from "@sluice/api/app";
import { createClient } from "@sluice/client/client";
import { issueSignInToken } from "@sluice/service/access/sessions";
import { startOidcProvider } from "@sluice/testkit/oidc/provider";
import { expect, it, onTestFinished } from "vitest";
import { startWorld } from "../support/world.ts";
import { firstAdmin, newBrowser } from "./support.ts";

/** Never dialled: requests go straight to the handler. */
const origin = "https://127.0.0.1";

async function startSite(site) {
  const world = await startWorld();
  const api = createApi(world.backend.service, { origins: [origin], checkHost: false, ...site });
  return { ...world, api };
}

/** A browser drops a `__Host-` cookie, even one that clears another, unless it is set in just this way. */
function hostCookies(response) {
  return response.headers.getSetCookie().map((line) => {
    expect(line).toMatch(/^__Host-[\w-]+=[^;]*; Max-Age=\d+; Path=\/; HttpOnly; Secure; SameSite=Lax$/);
    return line.split(";")[0];
  });
}

it("over HTTPS, sets, reads and clears the session only under the prefix __Host-", async () => {
  const { backend, api } = await startSite();
  const post = (path, headers, body) =>
    api.request(path, {
      method: "POST",
      headers: { origin, "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
  const statusWith = async (cookie) => (await api.request("/v1/me", { headers: { cookie } })).status;

  const token = await issueSignInToken(backend.service, { id: "admin-1" });
  const [cookie] = hostCookies(await post("/v1/sign-in", {}, { token }));
  const [name, session] = cookie.split("=");
  expect(await statusWith(cookie)).toBe(200);
  expect(await statusWith(`sluice_session=${session}`)).toBe(401);
  expect(await statusWith(createClient({ url: origin, session }).headers.cookie)).toBe(200);
  const { components } = await (await api.request("/openapi.json")).json();
  expect(components.securitySchemes.session.name).toBe(name);

  expect(hostCookies(await post("/v1/sign-out", { cookie }))).toEqual(["__Host-sluice_session="]);
  expect(await statusWith(cookie)).toBe(401);
});

it("over HTTPS, finishes a sign-in at the provider only from a __Host- cookie", async () => {
  const provider = await startOidcProvider();
  onTestFinished(() => provider.close());
  provider.allow(origin);
  const { api } = await startSite({ oidc: { ...provider.settings, firstAdmin } });

  const begun = await api.request("/v1/oidc/start");
  const [attempt] = hostCookies(begun);
  const browser = newBrowser();
  const page = await browser.go(begun.headers.get("location"));
  const callback = await browser.logIn(page, firstAdmin, "/v1/oidc/callback");
  const finish = (cookie) => api.request(callback, { headers: { cookie } });

  expect((await finish(attempt.replace("__Host-", ""))).headers.get("location")).toContain("error=expired");
  expect(hostCookies(await finish(attempt))).toEqual([
    attempt.replace(/=.*/, "="),
    expect.stringMatching(/^__Host-sluice_session=./),
  ]);
});
