/** Pip passes over an extra that the project does not have. */
const pipProject = "-e '.[dev,test,tests,testing]'";
const pipLists = [
  "requirements",
  "requirements-dev",
  "requirements-test",
  "dev-requirements",
  "test-requirements",
].map((name) => `${name}.txt`);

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
  ],
  [["go.sum", "go mod download"]],
  [["Cargo.lock", "cargo fetch --locked"]],
  [["Gemfile.lock", "bundle config set --global path ~/.cache/bundle && bundle install"]],
];

const manifests = ["go.mod", "pyproject.toml", "setup.py", "Gemfile", "Cargo.toml"];
const names = [...installers.flat().map(([file]) => file), ...manifests, ...pipLists].map(RegExp.escape);

/** Matches the paths whose change calls for set-up to run again. */
export const dependencyFile = new RegExp(`(?:^|/)(?:${names.join("|")}|requirements[^/]*\\.txt)$`);

export const isInVenv = (path: string): boolean => /^\.venv(\/|$)/i.test(path);

/** The text of a file at the top of the repository, or undefined if there is none. */
type Read = (file: string) => Promise<string | undefined>;

/** For a Python project with no lockfile. One that needs no package gets no set-up. */
async function pipSetup(has: (file: string) => boolean, read: Read): Promise<string[]> {
  if (has("uv.lock") || has("poetry.lock")) return [];
  const lists = pipLists.filter(has).map((file) => `-r ${file}`);
  const [pyproject = "", setupPy = ""] = await Promise.all([read("pyproject.toml"), read("setup.py")]);
  const declaresPackages =
    /^dependencies\s*=\s*\[(?!\s*\])|^\[(project\.optional-|tool\.poetry\.)dependencies\]/m.test(pyproject) ||
    /(install|extras)_requires?/.test(setupPy);
  // An application with a requirements file is often not made to be installed.
  const isInstallable = !has("requirements.txt") || has("setup.py") || pyproject.includes("[build-system]");
  const wanted = declaresPackages && isInstallable ? [...lists, pipProject] : lists;
  return wanted.length > 0 ? ["python3 -m venv .venv", `.venv/bin/pip install ${wanted.join(" ")}`] : [];
}

/** The set-up for a repository whose `sluice.json` names none. Empty when there is nothing to install. */
export async function defaultSetup(has: (file: string) => boolean, read: Read): Promise<string> {
  const needsPackages = /"(\w*[dD]ependencies|workspaces)"\s*:\s*[{[]\s*"/.test(
    (await read("package.json")) ?? "",
  );
  const counts = (file: string): boolean => has(file) && (file !== "package.json" || needsPackages);
  const locked = installers.flatMap((group) => group.find(([file]) => counts(file))?.[1] ?? []);
  return [...locked, ...(await pipSetup(has, read))].join(" && ");
}
