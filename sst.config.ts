/// <reference path="./.sst/platform/config.d.ts" />

export default $config({
  app() {
    // Removing a stage leaves its table and its bucket.
    return { name: "sluice", home: "aws", removal: "retain" };
  },
  async run() {
    const { createStack } = await import("./infra/stack.ts");
    return createStack();
  },
});
