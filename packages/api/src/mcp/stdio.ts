import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Log } from "@sluice/service/service";
import type { Link } from "./tool.ts";
import { createToolbox } from "./toolbox.ts";
import { tools } from "./tools.ts";

/** Serves the tools on this process's standard input and output, until the input ends. */
export function serveOverStdio(linkFor: (signal: AbortSignal) => Link, log: Log): void {
  const toolbox = createToolbox(tools, log);
  serveStdio(() => toolbox.serverFor(linkFor));
}
