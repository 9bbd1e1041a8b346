import { randomUUID } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import type { Grants } from "@sluice/core/job/job";
import { commandEnvironment, existingRealPaths, toolchainFolders } from "./environment.ts";
import { type Network, SandboxHost } from "./host.ts";
import { type Ended, runProcess } from "./process.ts";
import type { Registries } from "./registries.ts";

export type SandboxMode = "required" | "off";

export const noGrants: Grants = { hosts: [], ports: [], secrets: {} };

export interface Command {
  line: string;
  /** Whether it fails as soon as any part of it does, even within a pipe. */
  strict?: boolean;
  cwd: string;
  env: Record<string, string>;
  /** Folders to search for programs before those on PATH. */
  programs: string[];
  readable: string[];
  writable: string[];
  grants: Grants;
  registries: Registries;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Where the machine's own services, Docker among them, keep their sockets. */
const socketFolders = ["/run", "/var/run"];

/** How Node and Python report a socket that the sandbox refused. */
const refusedSocket = /listen EPERM|socket[\s\S]{0,300}Operation not permitted/;
const socketNote = `
[The sandbox allows no Unix sockets, which tools such as tsx need. A person can allow them with \`sluice settings set sandbox.unixSockets true\`. \`node --import tsx\` needs none.]
`;

/** Runs commands, in the sandbox unless it is turned off. */
export class Shell {
  readonly sandboxed: boolean;
  readonly #folder: string;
  readonly #hidden: string[];
  /** One for each network policy, so that no project can use what another was granted. */
  readonly #hosts = new Map<string, SandboxHost>();

  constructor(options: { sandbox: SandboxMode; folder: string; hidden: string[] }) {
    this.sandboxed = options.sandbox === "required";
    this.#folder = options.folder;
    this.#hidden = options.hidden;
  }

  async run(command: Command): Promise<Ended> {
    const { grants, timeoutMs, signal } = command;
    const { ports, ...network } = networkOf(command);
    const script = join(this.#folder, `command-${randomUUID()}`);
    // Only the project's settings add to this. The repository's variables are set by the script, inside the sandbox.
    const env = { ...commandEnvironment(), ...grants.secrets };
    await mkdir(this.#folder, { recursive: true });
    await writeFile(script, scriptFor(command, this.sandboxed ? ports : undefined));
    try {
      const plain = `exec bash ${quote(script)}`;
      const line = this.sandboxed
        ? await this.#wrap(plain, network, { ...command, readable: [...command.readable, script] })
        : plain;
      const ended = await runProcess(line, { cwd: "/", env, timeoutMs, signal });
      const wasRefused = this.sandboxed && !network.unixSockets && refusedSocket.test(ended.output);
      return wasRefused ? { ...ended, output: ended.output + socketNote } : ended;
    } finally {
      await rm(script, { force: true });
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#hosts.values()].map((host) => host.close()));
    this.#hosts.clear();
  }

  #wrap(line: string, network: Network, { readable, writable }: Command): Promise<string> {
    const key = JSON.stringify(network);
    const known = this.#hosts.get(key);
    const host = known?.alive ? known : new SandboxHost(network);
    this.#hosts.set(key, host);
    const sockets = network.unixSockets ? socketFolders : [];
    const hidden = existingRealPaths([homedir(), tmpdir(), "/tmp", ...sockets, ...this.#hidden]).filter(
      (path) => path !== "/",
    );
    return host.wrap(line, { hidden, readable: [...toolchainFolders(hidden), ...readable], writable });
  }
}

function networkOf({ grants, registries }: Command): Network & { ports: number[] } {
  const portOf = ({ port, protocol }: URL): number => Number(port || (protocol === "https:" ? 443 : 80));
  const isLocal = ({ hostname }: URL): boolean => ["localhost", "127.0.0.1"].includes(hostname);
  const ports = [...new Set([...grants.ports, ...registries.urls.filter(isLocal).map(portOf)])];
  const remote = registries.urls
    .filter((url) => !isLocal(url))
    .map((url) => `${url.hostname}:${portOf(url)}`);
  return {
    ports,
    unixSockets: grants.unixSockets ?? false,
    hosts: [...new Set([...grants.hosts, ...remote, ...ports.map((port) => `127.0.0.1:${port}`)])].sort(),
  };
}

/** `forwardedPorts` is undefined when there is no sandbox. */
function scriptFor(
  { line, strict, cwd, env, programs, registries }: Command,
  forwardedPorts: number[] | undefined,
): string {
  // The library sends private addresses around its proxy, where there is no route to them.
  const direct = "localhost,127.0.0.1,::1";
  const variables = {
    ...(forwardedPorts && { NO_PROXY: direct, no_proxy: direct }),
    ...registries.env,
    ...env,
  };
  return [
    ...(process.platform === "linux" ? (forwardedPorts ?? []).map(forward) : []),
    // Since its version 2, Yarn pays no heed to the usual variable.
    ...(forwardedPorts ? ['export YARN_HTTPS_PROXY="$HTTPS_PROXY"'] : []),
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`),
    ...programs.map((folder) => `export PATH=${quote(folder)}:"$PATH"`),
    `cd ${quote(cwd)} || exit`,
    `exec "$BASH" ${strict ? "-eo pipefail" : ""} -c ${quote(line)} bash`,
  ].join("\n");
}

/** On Linux the sandbox has a loopback of its own, so a granted port is relayed through the proxy. */
function forward(port: number): string {
  const listening = `:${port.toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`;
  return `[[ $HTTP_PROXY =~ //(.*)@localhost:([0-9]+) ]]
socat TCP4-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr \\
  "PROXY:127.0.0.1:127.0.0.1:${port},proxyport=\${BASH_REMATCH[2]},proxyauth=$(printf %b "\${BASH_REMATCH[1]//%/\\\\x}")" >/dev/null 2>&1 &
until grep -q '${listening}' /proc/net/tcp || ! kill -0 $! 2>/dev/null; do sleep 0.01; done`;
}

function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
