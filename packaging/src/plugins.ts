import { isBuiltin } from "node:module";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";

/** Runs these modules now, and bundles only the JSON that they export. What they import is left behind. */
export function precomputed(filter: RegExp): Plugin {
  return {
    name: "precomputed",
    setup(build) {
      build.onLoad({ filter }, async ({ path }) => ({
        contents: JSON.stringify({ ...(await import(pathToFileURL(path).href)) }),
        loader: "json",
      }));
    },
  };
}

/** Leaves every other command empty. */
export function onlyCommands(names: string[]): Plugin {
  return {
    name: "only-commands",
    setup(build) {
      build.onLoad({ filter: /\/cli\/src\/commands\// }, ({ path }) =>
        names.includes(basename(path, ".ts")) ? undefined : { contents: "export function define() {}" },
      );
    },
  };
}

/** To `import` one of Node's modules is to load all that it could ever give: `node:http` brings the whole of `fetch`. */
export const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  setup(build) {
    build.onResolve({ filter: /^[\w:/]+$/ }, ({ path }) =>
      isBuiltin(path) ? { path: path.replace(/^(node:)?/, "node:"), namespace: "builtin" } : undefined,
    );
    // The bundler looks at each of a module's own properties, and for this module that alone loads thirty others.
    build.onLoad({ filter: /^node:util$/, namespace: "builtin" }, () => ({
      contents: 'module.exports = Object.create(process.getBuiltinModule("node:util"));',
    }));
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};
