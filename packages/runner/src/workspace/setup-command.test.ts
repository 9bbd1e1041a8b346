import { expect, it } from "vitest";
import { defaultSetup } from "./setup-command.ts";

it.each([
  [["package.json", "pnpm-lock.yaml", "go.sum"], "{}", /^pnpm install --frozen-lockfile && go mod download$/],
  [["package.json"], '{"devDependencies": {\r\n"a": "1"}}', /^npm install --no-package-lock/],
  [["package.json"], '{"dependencies": {}}', /^$/],
  [["pyproject.toml"], '[project]\r\ndependencies = [\r\n"a"]', /pip install -e '\.\[dev,test/],
  [["pyproject.toml"], "[project]\ndependencies = [ ]", /^$/],
  [["pyproject.toml", "uv.lock"], 'dependencies = ["a"]', /^uv sync --frozen$/],
  [["pyproject.toml", "requirements.txt"], 'dependencies = ["a"]', /pip install -r requirements.txt$/],
  [
    ["setup.py", "requirements.txt", "requirements-dev.txt"],
    "install_requires=packages",
    /-r requirements.txt -r requirements-dev.txt -e /,
  ],
])("chooses the set-up for %j with %j", async (files, firstText, command) => {
  const read = async (file) => (file === files[0] ? firstText : undefined);
  expect(await defaultSetup((file) => files.includes(file), read)).toMatch(command);
});
