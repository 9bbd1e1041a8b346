import { consoleHeaders } from "@sluice/api/console/policy";
import { addConsole } from "@sluice/infra/deploy/console";
import { expect, it } from "vitest";
import { startWorld } from "../support/world.ts";
import { bundles } from "./support/resources.ts";

it("serves the console from the API's bundle, under the local service's policy", async () => {
  await addConsole(bundles);
  const { url } = await startWorld();
  const page = await fetch(`${url}/flows/SL-1`);
  expect(Object.fromEntries(page.headers)).toMatchObject({ ...consoleHeaders, "cache-control": "no-cache" });

  const [script] = /\/assets\/[\w-]+\.js/.exec(await page.text());
  const asset = await fetch(url + script);
  expect(asset.headers.get("content-type")).toMatch(/^text\/javascript/);
  expect(await asset.text()).toContain("Nothing is waiting for you");
  expect((await fetch(`${url}/assets/gone.js`)).status).toBe(404);
});
