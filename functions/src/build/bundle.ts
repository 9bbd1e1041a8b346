import { rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { functionNames } from "./catalog.ts";

/** Writes each function's code to `<folder>/<name>/index.mjs`. Tests run the same bundles that are deployed. */
export async function bundleFunctions(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  const bundles = functionNames.map((name) =>
    build({
      entryPoints: { index: join(import.meta.dirname, "..", `${name}.ts`) },
      outdir: join(folder, name),
      outExtension: { ".js": ".mjs" },
      bundle: true,
      // What is imported on demand stays out of a cold start.
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node24",
      mainFields: ["module", "main"],
      // Names are kept for the log's stack traces.
      minifyWhitespace: true,
      minifySyntax: true,
      banner: {
        js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
      },
      logLevel: "error",
    }),
  );
  await Promise.all(bundles);
}
