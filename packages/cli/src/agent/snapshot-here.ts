import type { Base } from "@sluice/core/job/workspace";
import { snapshot } from "@sluice/runner/base/snapshot";
import { httpBlobs } from "@sluice/runner/http-dispatcher";
import type { Cli } from "../cli.ts";
import { cacheIn } from "../connection/checkouts.ts";

/** Stores the current repository as it is at `HEAD`. The notes say what that leaves out. */
export async function snapshotHere(cli: Cli): Promise<{ base: Base; notes: string[] }> {
  const { client } = await cli.connect();
  return snapshot({
    folder: ".",
    cache: cacheIn(cli.dataFolder),
    blobs: httpBlobs(client),
    includeUncommitted: false,
  });
}
