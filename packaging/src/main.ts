// Usage: npm run package
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { assemble, root } from "./assemble.ts";

const { values } = parseArgs({ options: { "for-git": { type: "boolean" } } });
const out = join(root, "dist");
const folder = join(out, "sluice");

await assemble(folder);
if (values["for-git"]) {
  // npm packs the clone itself, and would lose a dependency on Node: see scripts/prepare.
  await copyFile(process.execPath, join(folder, "node"));
} else {
  const { stdout } = await execa({ cwd: folder })`npm pack --json --pack-destination ${out}`;
  console.log(`Install it with: npm install -g ${join(out, JSON.parse(stdout)[0].filename)}`);
}
