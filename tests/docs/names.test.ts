// Whatever the docs name in backticks exists.
import { globSync } from "node:fs";
import { commands } from "@sluice/cli/commands";
import { sessionOperations } from "@sluice/core/operations/access";
import { operations } from "@sluice/core/operations/operations";
import { Settings } from "@sluice/core/settings/settings";
import { Command } from "commander";
import { execaSync } from "execa";
import { expect, it } from "vitest";
import { codeIn, linesOf, pages, read, root } from "./pages.ts";

const spans = pages
  .filter((page) => !read(page).includes("<!-- Generated"))
  .flatMap((page) => {
    const inline = [
      ...read(page)
        .replace(/^```.*?^```/gms, "")
        .matchAll(/`([^`]+)`/g),
    ].map(([, text]) => text);
    return [...inline, ...codeIn(page, "sh").flatMap(linesOf)].map((text) => ({ page, text }));
  });

function expectEach(pattern, exists) {
  const found = spans.flatMap(({ page, text }) =>
    [...text.matchAll(pattern)].map(([name]) => ({ page, name })),
  );
  expect(found).not.toEqual([]);
  expect(found.filter(({ name }) => !exists(name))).toEqual([]);
}

it("commands and their options", async () => {
  const program = new Command("sluice").option("--json").option("--data").option("--version");
  for (const [name, { load }] of Object.entries(commands)) (await load()).define(program.command(name), {});

  expectEach(/(?<=^|\| )sluice [^|#]+/g, (line) => {
    const words = line.split(" -- ")[0].trim().split(/\s+/).slice(1);
    const chain = [program];
    for (const word of words.filter((each) => /^[a-z]/.test(each))) {
      if (chain[0].commands.length > 0) chain.unshift(chain[0].commands.find((each) => each.name() === word));
      if (!chain[0]) return false;
    }
    const flags = ["--help", ...chain.flatMap(({ options }) => options.map(({ long }) => long))];
    return words.every((word) => !word.startsWith("--") || flags.includes(word));
  });
});

it("scripts", () => {
  const { scripts } = JSON.parse(read("package.json"));
  expectEach(/(?<=npm run )[\w:-]+/g, (name) => name in scripts);
});

it("settings", () => {
  const defaults = Settings.parse({});
  const dotted = new RegExp(`(?<![\\w/.-])(${Object.keys(defaults).join("|")})(\\.[a-z]\\w*)+`, "g");
  const isThere = (key) => key.split(".").reduce((group, name) => group?.[name], defaults) !== undefined;
  expectEach(dotted, (key) => key === "github.event.pull_request.head.sha" || isThere(key));
});

it("routes", () => {
  const routes = Object.values({ ...sessionOperations, ...operations }).map(
    ({ method, path }) => new RegExp(`^${method} ${path.replace(/:\w+|\{\w+\}/g, "[^/]+")}$`),
  );
  const outsideTheTable = ["GET /v1/blobs/:sha256", "GET /v1/sign-in", "POST /v1/sign-out"];
  expectEach(
    /^[A-Z]+ \/v1\/[^ ?]+/g,
    (name) => outsideTheTable.includes(name) || routes.some((route) => route.test(name)),
  );
});

it("environment variables", () => {
  const variable = "(SLUICE|ANTHROPIC|GITHUB|SLACK|XDG)_[A-Z_]+";
  const inCode = execaSync("git", ["grep", "-ohE", variable, "--", ":!*.md", ":!tests/docs"], {
    cwd: root,
    lines: true,
  });
  // The reader chooses this one's name.
  expectEach(
    new RegExp(variable, "g"),
    (name) => name === "SLUICE_PUBLIC_KEY" || inCode.stdout.includes(name),
  );
});

it("files of the repository", () => {
  const path = /^(bench|examples|functions|infra|packages|packaging|scripts|tests|web\/src)\/[\w./*-]+/g;
  expectEach(path, (name) => globSync(name, { cwd: root }).length > 0);
});
