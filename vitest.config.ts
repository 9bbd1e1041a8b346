import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,functions,tests}/**/*.test.ts"],
    // These need further programs, and have their own commands.
    exclude: ["**/node_modules/**", "**/*.aws.test.ts", "**/*.browser.test.ts"],
    setupFiles: ["tests/support/clean-environment.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: "100%",
    isolate: false,
  },
});
