import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@sluice/client/client";
import { expect, it } from "vitest";
import { startWorld } from "../support/world.ts";
import { newShell } from "./shell.ts";
import { outcomeOf } from "./support.ts";

it("logs in with an agent's key that never passes through the browser, and logs out", async () => {
  const { url, admin, project } = await startWorld();
  const { data, sluice } = newShell();
  const login = sluice("login", `${url}/flows/SL-1`, "--name", "my laptop & me");
  let page = "";
  for await (const line of login.iterable({ from: "stderr" })) {
    if (!line.startsWith(`${url}/authorize?`)) continue;
    page = line;
    await admin.authorizeKey(Object.fromEntries(new URL(page).searchParams));
  }
  expect(JSON.parse((await login).stdout)).toMatchObject({ url, project, owner: { id: "admin-1" } });

  const file = join(data, "login.json");
  const saved = JSON.parse(readFileSync(file, "utf8"));
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(page).not.toContain(saved.key);
  expect(await createClient(saved).getMe({})).toMatchObject({ kind: "agent", name: "my laptop & me" });

  const { flowId } = await admin.createFlow({ summary: "To open" });
  expect(JSON.parse((await sluice("open", "1")).stdout)).toEqual({ url: `${url}/flows/${flowId}` });

  expect(JSON.parse((await sluice("logout")).stdout)).toEqual({ loggedOut: true, revoked: true });
  expect(await outcomeOf(createClient(saved).getMe({}))).toBe("unauthenticated");
});

it("will not log in over plain HTTP beyond loopback", async () => {
  const { exitCode, stderr } = await newShell().sluice("login", "http://sluice.invalid");
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("https://")]);
});
