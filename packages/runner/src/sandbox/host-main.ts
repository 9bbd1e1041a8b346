// The sandbox library keeps one network policy for a whole process, takes over its signals, and puts placeholder files
// in its working folder. So it gets a process of its own, in an empty folder, which turns commands into sandboxed ones.
import { rmSync } from "node:fs";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import type { Network, WrapReply, WrapRequest } from "./host.ts";

// The channel closes however the runner ends, and the library's helpers are in this process group.
function end(): void {
  rmSync(process.cwd(), { recursive: true, force: true });
  process.kill(0, "SIGKILL");
}
process.on("disconnect", end);
if (!process.connected) end();

const { hosts, unixSockets }: Network = JSON.parse(process.argv[2] ?? "");
const ready = SandboxManager.initialize({
  network: {
    allowedDomains: hosts,
    deniedDomains: [],
    allowLocalBinding: true,
    allowAllUnixSockets: unixSockets,
  },
  filesystem: { denyRead: [], allowWrite: [], denyWrite: [] },
});
// Each request reports the failure.
ready.catch(() => undefined);

process.on("message", async ({ id, command, hidden, readable, writable }: WrapRequest) => {
  const reply = (message: WrapReply): unknown => process.send?.(message);
  const literal = (paths: string[]): { path: string; literal: true }[] =>
    paths.map((path) => ({ path, literal: true }));
  try {
    await ready;
    const filesystem = {
      denyRead: literal(hidden),
      allowRead: literal([...readable, ...writable]),
      allowWrite: literal(writable),
      // The library would let every sandbox on the machine share these.
      denyWrite: ["/tmp/claude", "/private/tmp/claude"],
    };
    reply({ id, wrapped: await SandboxManager.wrapWithSandbox(command, "bash", { filesystem }) });
  } catch (error) {
    reply({ id, error: error instanceof Error ? error.message : String(error) });
  }
});
