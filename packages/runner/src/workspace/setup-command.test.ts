import { expect, it } from "vitest";
import { defaultSetup } from "./setup-command.ts";

it.each([
  [["package.json", "pnpm-lock.yaml", "go.sum"], "{}", /^pnpm install --frozen-lockfile && go mod download$/],
  [["package.json"], '{"devDependencies": {\r\n"a": "1"}}', /^npm install --no-package-lock/],
  [["package.json"], '{"dependencies": {}}', /^$/],
])("chooses the set-up for %j with %j", (files, packageJson, command) => {
  expect(defaultSetup((file) => files.includes(file), packageJson)).toMatch(command);
});
