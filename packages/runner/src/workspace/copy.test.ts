import { expect, it, onTestFinished, vi } from "vitest";
import { bench } from "../../test/bench.ts";
import { Git } from "../git/git.ts";
import { dependencyFile } from "./setup-command.ts";

function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

it("rewrites the index once for a turn's writes, and before any tool that looks at the tree", async () => {
  const { repo, flow } = bench();
  const work = await flow(repo({ "a.txt": "a\n" }));
  const git = spyOn(Git.prototype, "bytes");
  const writes = ["b", "c", "d"].map((name) => ["write", { path: `${name}.txt`, content: name }]);
  const last = ["write", { path: "e.txt", content: "e" }];
  const { outputs } = await work.tools("write", ...writes, ["glob", { pattern: "*.txt" }], last);

  expect(outputs[3].text.split("\n")).toEqual(["a.txt", "b.txt", "c.txt", "d.txt"]);
  expect(git.mock.calls.filter(([[name]]) => name === "update-index")).toHaveLength(2);
  expect(await work.changed()).toEqual(["b.txt", "c.txt", "d.txt", "e.txt"]);
});

it("looks for lockfiles only among the changed files, after the first command", async () => {
  const { repo, flow } = bench();
  const work = await flow(repo({ "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" }));
  await work.run("echo >> a.txt");
  const tested = spyOn(dependencyFile, "test");
  await work.run("true");
  expect(tested.mock.calls).toEqual([["a.txt"]]);
});
