import { expect, it } from "vitest";
import { bench } from "../../packages/runner/test/bench.ts";

it("takes 10,000 changed files, and undoes the turn that adds one more", { timeout: 180_000 }, async () => {
  const { repo, flow: newFlow } = bench();
  const flow = await newFlow(repo({ "a.txt": "a" }));
  expect(await flow.run("seq 10001 | xargs touch")).toContain("undone");
  expect(await flow.run("seq 10000 | xargs touch")).not.toContain("undone");

  expect(await flow.call("write", { path: "a.txt", content: "b" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("over the limit of 10000 files"),
  });
  expect(await flow.run("cat a.txt")).toMatch(/\na$/);
  expect(await flow.changed()).toHaveLength(10_000);
});
