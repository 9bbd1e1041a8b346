import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { glob, mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { SluiceError } from "@sluice/core/error";

const web = join(import.meta.dirname, "..");

/** Where a package ships the console, built by `npm run build:console`. It is served as it is. */
const prebuilt = join(web, "prebuilt");

const sources = [
  "index.html",
  "{src,build}/**/*.*",
  "../packages/{core,client}/src/**/*.ts",
  "../pnpm-lock.yaml",
];

let built: Promise<string> | undefined;

/** The folder of the built console. In a clone, the first call after the sources have changed builds it. */
export function builtConsole(): Promise<string> {
  built ??= findOrBuild().catch((cause: unknown) => {
    built = undefined;
    const message = "The console could not be built. Run `npm run build:console` to see why.";
    throw new SluiceError("unavailable", message, {}, { cause });
  });
  return built;
}

async function fingerprint(): Promise<string> {
  const paths = (await Array.fromAsync(glob(sources, { cwd: web }))).sort();
  const hash = createHash("sha256");
  for (const path of paths) hash.update(path).update(await readFile(join(web, path)));
  return hash.digest("hex").slice(0, 16);
}

async function findOrBuild(): Promise<string> {
  // A clone has the sources, and there a prebuilt copy would go stale.
  if (!existsSync(join(web, "src"))) return prebuilt;
  const builds = join(web, "dist");
  const folder = join(builds, await fingerprint());
  if (existsSync(folder)) return folder;

  await mkdir(builds, { recursive: true });
  const draft = await mkdtemp(join(builds, "draft-"));
  try {
    // In a process of its own, so that the service never holds the bundler's memory.
    await promisify(execFile)(process.execPath, [join(import.meta.dirname, "bundle.ts"), draft]);
    await rename(draft, folder);
  } catch (error) {
    // Another service may have finished the same build first.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}
