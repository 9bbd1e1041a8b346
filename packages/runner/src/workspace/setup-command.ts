/** Within a group, the first file found at the top of the repository decides. */
const installers: [file: string, command: string][][] = [
  [
    ["pnpm-lock.yaml", "pnpm install --frozen-lockfile"],
    ["yarn.lock", "yarn install --frozen-lockfile"],
    ["bun.lock", "bun install --frozen-lockfile"],
    ["bun.lockb", "bun install --frozen-lockfile"],
    ["package-lock.json", "npm ci --no-audit --no-fund"],
    ["npm-shrinkwrap.json", "npm ci --no-audit --no-fund"],
    ["package.json", "npm install --no-package-lock --no-audit --no-fund"],
  ],
  [
    ["uv.lock", "uv sync --frozen"],
    ["poetry.lock", "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install"],
    ["requirements.txt", "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt"],
  ],
  [["go.sum", "go mod download"]],
  [["Cargo.lock", "cargo fetch --locked"]],
  [["Gemfile.lock", "bundle config set --global path ~/.cache/bundle && bundle install"]],
];

const manifests = ["go.mod", "pyproject.toml", "setup.py", "Gemfile", "Cargo.toml"];
const names = [...installers.flat().map(([file]) => file), ...manifests].map(RegExp.escape);

/** Matches the paths whose change calls for set-up to run again. */
export const dependencyFile = new RegExp(`(?:^|/)(?:${names.join("|")}|requirements[^/]*\\.txt)$`);

/** The set-up for a repository whose `sluice.json` names none. Empty when there is nothing to install. */
export function defaultSetup(has: (file: string) => boolean, packageJson = ""): string {
  const needsPackages = /"(\w*[dD]ependencies|workspaces)"\s*:\s*[{[]\s*"/.test(packageJson);
  const counts = (file: string): boolean => has(file) && (file !== "package.json" || needsPackages);
  return installers.flatMap((group) => group.find(([file]) => counts(file))?.[1] ?? []).join(" && ");
}
