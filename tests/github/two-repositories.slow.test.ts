import { expect, it } from "vitest";
import { eventually } from "./support.ts";
import { deliverToTwo, expectOnePullEach } from "./two-repositories.ts";

it("`sluice pr` opens a pull request from each of two checkouts, with an LFS file as its pointer", async () => {
  const team = await deliverToTwo();
  const { hub, folders } = team;
  const pr = (...given) => team.sluice("pr", "1", ...given.flatMap((folder) => ["--repo", folder]));

  expect((await pr(folders[0])).error.message).toContain("--repo <your shop> --repo <your site>");
  expect((await pr(...folders.toReversed())).error.message).toContain("lacks the commit");
  expect((await pr(...folders)).repos.map(({ url }) => url)).toEqual([
    `${hub.url}/acme/shop/pull/1`,
    `${hub.url}/acme/site/pull/1`,
  ]);
  expectOnePullEach(team);
  await eventually(() =>
    expect([hub, ...hub.others].map(({ statuses }) => statuses.at(-1)?.state)).toEqual([
      "success",
      "success",
    ]),
  );
});
