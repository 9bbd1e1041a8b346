import { delimiter } from "node:path";

/** The machine's own Node and npm, without the workspace's tools. */
export const usersPath = process.env.PATH.split(delimiter)
  .filter((entry) => !entry.includes("node_modules"))
  .join(delimiter);
