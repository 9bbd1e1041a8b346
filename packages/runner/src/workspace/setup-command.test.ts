import { expect, it } from "vitest";
import { defaultSetup } from "./setup-command.ts";

it.each([
  [["package.json", "pnpm-lock.yaml", "go.sum"], "{}", /^pnpm install --frozen-lockfile && go mod download$/],
  [["package.json"], '{"devDependencies": {\r\n"a": "1"}}', /^npm install --no-package-lock/],
  [["package.json"], '{"dependencies": {}}', /^$/],
  [["pyproject.toml"], '[project]\r\nname = "a"', /pip install -e '\.\[dev,test/],
  [["pyproject.toml"], "[tool.ruff]", /^$/],
  [["pyproject.toml", "uv.lock"], "[build-system]", /^uv sync --frozen$/],
  [["pyproject.toml", "requirements.txt"], "[project]", /pip install -r requirements.txt$/],
  [
    ["setup.py", "requirements.txt", "requirements-dev.txt"],
    "",
    /-r requirements.txt -r requirements-dev.txt -e /,
  ],
])("chooses the set-up for %j with %j", async (files, firstText, command) => {
  const read = async (file) => (file === files[0] ? firstText : undefined);
  expect(await defaultSetup((file) => files.includes(file), read)).toMatch(command);
});
