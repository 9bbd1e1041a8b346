// The installed command's first module. It uses nothing new, so that an old Node gets as far as the message.
import { quickCommands } from "./quick.ts";

if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(
    `error: Sluice needs Node 24, and this is ${process.version}. Install Sluice again without --omit=optional, or put Node 24 on PATH.`,
  );
  process.exit(1);
}

// Compiled code is run as it is found, so it is kept where only this user can write, and not in /tmp.
const { XDG_CACHE_HOME, HOME } = process.env;
const cache = XDG_CACHE_HOME || (HOME && `${HOME}/.cache`);
if (cache) process.getBuiltinModule("node:module").enableCompileCache(`${cache}/sluice`);

const entry = quickCommands.includes(process.argv[2] ?? "") ? "./quick.js" : "./main.js";
await import(new URL(entry, import.meta.url).href);
