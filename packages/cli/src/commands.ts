import type { Command } from "commander";
import type { Cli } from "./cli.ts";

interface Entry {
  summary: string;
  /** Only the command that is named is ever loaded. */
  load(): Promise<{ define(command: Command, cli: Cli): void }>;
}

/** In the order that `--help` shows them. */
export const commands: Record<string, Entry> = {
  list: { summary: "List changes, newest first", load: () => import("./commands/list.ts") },
  open: { summary: "Open the console, at a flow if you name one", load: () => import("./commands/open.ts") },
  login: { summary: "Use your team's hosted service from now on", load: () => import("./commands/login.ts") },
  logout: {
    summary: "Revoke that login, and use the local service again",
    load: () => import("./commands/logout.ts"),
  },
  serve: { summary: "Run the local service in this terminal", load: () => import("./commands/serve.ts") },
  stop: { summary: "Stop the local service", load: () => import("./commands/stop.ts") },
};
