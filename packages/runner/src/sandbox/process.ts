import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { Output } from "./output.ts";

export interface Ended {
  /** Null when it was ended by its time limit or a signal. */
  exitCode: number | null;
  timedOut: boolean;
  durationMs: number;
  /** Standard output and standard error, in the order they were written. */
  output: string;
}

export interface ProcessOptions {
  cwd: string;
  env: Record<string, string>;
  timeoutMs: number;
  signal: AbortSignal;
}

// The runner holds the other end of standard input. However the runner dies, that ends the read, and with it the group.
const withLifeline = `exec 3<&0 </dev/null 2>&1
{ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 &
exec bash -c "$1" 3<&-`;

/** Runs a shell line in a process group of its own, of which nothing is left afterwards. */
export async function runProcess(
  line: string,
  { cwd, env, timeoutMs, signal }: ProcessOptions,
): Promise<Ended> {
  signal.throwIfAborted();
  const started = performance.now();
  const child = spawn("/bin/sh", ["-c", withLifeline, "sh", line], {
    cwd,
    env,
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const output = new Output();
  child.stdout.on("data", (chunk: Buffer) => output.add(chunk));
  const drained = new Promise((resolve) => child.stdout.on("close", resolve));

  const endGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  };
  let timedOut = false;
  const timer = setTimeout(
    () => {
      timedOut = true;
      endGroup();
    },
    Math.min(timeoutMs, 2 ** 31 - 1),
  );
  signal.addEventListener("abort", endGroup);
  try {
    const [exitCode] = (await once(child, "exit")) as [number | null];
    clearTimeout(timer);
    const durationMs = Math.round(performance.now() - started);
    endGroup();
    // With no sandbox, a process that left the group can hold the pipe open for ever.
    await Promise.race([drained, delay(2000, undefined, { ref: false })]);
    signal.throwIfAborted();
    return { exitCode, timedOut, durationMs, output: output.text() };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", endGroup);
    child.stdin.destroy();
    child.stdout.destroy();
  }
}
