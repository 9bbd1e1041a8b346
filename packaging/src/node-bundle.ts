import type { BuildOptions, Plugin } from "esbuild";

/** Half of zod is its messages in other languages, which a bundler cannot tell are unused. */
const zodInEnglish: Plugin = {
  name: "zod-in-english",
  setup(build) {
    build.onLoad({ filter: /\/zod\/v4\/locales\/index\.js$/ }, () => ({ contents: "export {};" }));
  },
};

/** How code is bundled for Node, in the installed command and in the Lambda functions alike. */
export const nodeBundle = {
  bundle: true,
  // What is imported on demand stays out of the start.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node24",
  mainFields: ["module", "main"],
  // Names are kept for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  logLevel: "error",
  plugins: [zodInEnglish],
} satisfies BuildOptions;
