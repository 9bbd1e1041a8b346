import { createClient } from "@sluice/client/client";
import { issueSession } from "@sluice/service/access/sessions";
import { expect, it, onTestFinished } from "vitest";
import { startWorld } from "../support/world.ts";
import { newShell } from "./shell.ts";
import { outcomeOf } from "./support.ts";

it("gives the local owner a link that works once, and a session that ends at sign-out", async () => {
  const { url, backend } = await startWorld();
  const owner = createClient({ url, session: await issueSession(backend.service, { id: "owner" }) });
  const body = JSON.stringify(await owner.createSignInLink({}));
  const post = (path, headers) => fetch(url + path, { method: "POST", body, headers });
  const foreign = { origin: "https://x.invalid" };
  expect((await post("/v1/sign-in", foreign)).status).toBe(403);
  const [cookie] = (await post("/v1/sign-in")).headers.getSetCookie();
  expect(cookie).toMatch(/HttpOnly; SameSite=Lax/);
  expect((await post("/v1/sign-in")).status).toBe(401);

  const client = createClient({ url, session: /=(\w+)/.exec(cookie)[1] });
  expect((await post("/v1/sign-out", { ...client.headers, ...foreign })).status).toBe(403);
  expect(await client.getMe({})).toMatchObject({ project: "local", role: "admin" });
  await post("/v1/sign-out", client.headers);
  expect(await outcomeOf(client.getMe({}))).toBe("unauthenticated");
});

it("opens the local console with a link that signs the owner in", async () => {
  const { sluice } = newShell();
  onTestFinished(() => sluice("stop"));
  const link = new URL(JSON.parse((await sluice("open")).stdout).url);
  expect(link.pathname).toBe("/sign-in");
  const body = JSON.stringify({ token: link.hash.slice(1) });
  expect((await fetch(`${link.origin}/v1/sign-in`, { method: "POST", body })).status).toBe(200);
});
