import { mkdir, mkdtemp, realpath, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SluiceError } from "@sluice/core/error";
import { removeFolder } from "../folders.ts";
import { noGrants, Shell } from "./shell.ts";

export type Probe = { works: true } | Refusal;

interface Refusal {
  works: false;
  /** The cause and the cure. */
  message: string;
  /** The command that installs what is missing, if that is the cause. */
  install: string | null;
}

export function requireWorking(probe: Probe): void {
  if (!probe.works) throw new SluiceError("conditions_unmet", probe.message);
}

/** Runs one command in the sandbox, and sees that it can write to its own folder and cannot read a hidden file. */
export async function probeSandbox(): Promise<Probe> {
  if (process.platform !== "linux" && process.platform !== "darwin") {
    return { works: false, message: "The sandbox needs Linux or macOS: run Sluice in WSL 2.", install: null };
  }
  const folder = await realpath(await mkdtemp(join(tmpdir(), "sluice-probe-")));
  const shell = new Shell({ sandbox: "required", folder, hidden: [folder] });
  try {
    const cwd = join(folder, "work");
    await mkdir(cwd);
    await writeFile(join(folder, "canary"), "");
    const { exitCode, output } = await shell.run({
      line: ": > written && ! test -r ../canary",
      cwd,
      env: {},
      programs: [],
      readable: [],
      writable: [cwd],
      grants: noGrants,
      registries: { urls: [], env: {} },
      timeoutMs: 30_000,
      signal: new AbortController().signal,
    });
    return exitCode === 0 ? { works: true } : refusal(output.trim() || "it did not hide a file");
  } catch (error) {
    return refusal(error instanceof Error ? error.message : String(error));
  } finally {
    await shell.close();
    await removeFolder(folder);
  }
}

function refusal(reason: string): Refusal {
  const otherwise = "or pass --no-sandbox to run commands with all your rights";
  if (/dependencies not available/i.test(reason)) {
    const install =
      process.platform === "darwin"
        ? "brew install ripgrep"
        : "sudo apt-get install bubblewrap socat ripgrep";
    return {
      works: false,
      message: `The sandbox is not installed: run \`${install}\`, ${otherwise}.`,
      install,
    };
  }
  const cure =
    "allow unprivileged user namespaces (on Ubuntu, `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`)";
  return {
    works: false,
    message: `The sandbox does not work here (${reason.split("\n")[0]}): ${cure}, ${otherwise}.`,
    install: null,
  };
}
