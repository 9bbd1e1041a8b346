import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundleFunctions } from "@sluice/functions/build/bundle";
import { startStandIns } from "@sluice/testkit/aws/stand-ins";

export default async function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "sluice-aws-"));
  const bundles = join(folder, "bundles");
  await bundleFunctions(bundles);
  const standIns = await startStandIns(folder);
  provide("aws", { endpoints: standIns.endpoints, bundles });
  return async () => {
    await standIns.stop();
    rmSync(folder, { recursive: true, force: true });
  };
}
