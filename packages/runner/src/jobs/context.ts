import type { CommandRecord } from "@sluice/core/job/evidence";
import type { Grants } from "@sluice/core/job/job";
import type { BlobTransfer } from "../dispatcher.ts";
import type { Site } from "../workspace/site.ts";

export interface JobContext {
  site: Site;
  flowId: string;
  grants: Grants;
  blobs: BlobTransfer;
  signal: AbortSignal;
  /** Every command so far. It is reported even if the job fails. */
  evidence: CommandRecord[];
}
