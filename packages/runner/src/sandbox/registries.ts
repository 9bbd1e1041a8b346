import { homedir } from "node:os";
import { execa } from "execa";
import { once } from "../memo.ts";

/** Where packages come from, and the variables that tell a command so. */
export interface Registries {
  urls: URL[];
  env: Record<string, string>;
}

interface Manager {
  usedBy: RegExp;
  ask: [string, ...string[]];
  /** Each is set to the first address in the answer. */
  variables: string[];
}

const askPip = `
from pip._internal.commands import create_command
from pip._internal.models.index import PyPI
options, _ = create_command("install").parse_args([])
print(options.index_url, *options.extra_index_urls)
if options.index_url == PyPI.simple_url: print("https://" + PyPI.file_storage_domain)`;

const managers: Manager[] = [
  {
    usedBy: /(^|\/)package\.json$/,
    ask: ["npm", "config", "get", "registry"],
    variables: ["npm_config_registry", "COREPACK_NPM_REGISTRY", "YARN_NPM_REGISTRY_SERVER"],
  },
  {
    usedBy: /(^|\/)yarn\.lock$/,
    ask: ["yarn", "config", "get", "registry"],
    variables: ["YARN_NPM_REGISTRY_SERVER"],
  },
  {
    usedBy: /(^|\/)(pyproject\.toml|setup\.py|requirements[^/]*\.txt)$/,
    ask: ["python3", "-I", "-c", askPip],
    variables: ["PIP_INDEX_URL"],
  },
  { usedBy: /(^|\/)go\.mod$/, ask: ["go", "env", "GOPROXY"], variables: ["GOPROXY"] },
  { usedBy: /(^|\/)Gemfile$/, ask: ["gem", "sources", "--list"], variables: [] },
];

const answers = new Map<string, Promise<URL[]>>();

/** Asks this machine's package managers, away from any repository, so that no file in one can add a host. */
export async function registriesFor(paths: string[]): Promise<Registries> {
  const used = managers.filter(({ usedBy }) => paths.some((path) => usedBy.test(path)));
  const found = await Promise.all(
    used.map(async ({ ask, variables }) => {
      const urls = await once(answers, ask[0], () => addressesFrom(ask));
      // A manager that is missing may be installed before the run is resumed.
      if (urls.length === 0) answers.delete(ask[0]);
      return { variables, urls };
    }),
  );
  const env = found.flatMap(({ variables, urls: [first] }) =>
    first ? variables.map((name) => [name, first.href.replace(/\/$/, "")]) : [],
  );
  return { urls: found.flatMap(({ urls }) => urls), env: Object.fromEntries(env) };
}

async function addressesFrom([program, ...args]: Manager["ask"]): Promise<URL[]> {
  const env = { COREPACK_ENABLE_NETWORK: "0", npm_config_update_notifier: "false" };
  const { stdout = "" } = await execa(program, args, {
    cwd: homedir(),
    env,
    stdin: "ignore",
    reject: false,
    timeout: 20_000,
  });
  return (stdout.match(/https?:\/\/[^\s,|]+/g) ?? []).flatMap((address) => {
    const url = URL.parse(address);
    // A password in the address is the user's own. A command gets one only as a granted secret.
    return url ? [new URL(url.origin + url.pathname)] : [];
  });
}
