import { hash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { SluiceError } from "@sluice/core/error";
import type { Blobs } from "@sluice/core/ports/blobs";
import type { Bucket } from "./bucket.ts";
import { folders } from "./folders.ts";

const keyOf = (project: string, sha256: string): string =>
  `${folders.blobs}${encodeURIComponent(project)}/${sha256}`;

export function bucketBlobs(bucket: Bucket): Blobs {
  return {
    async put(project, ref, content) {
      // What reaches a function has fitted into its event. Anything larger comes by a link.
      const bytes = content instanceof Uint8Array ? content : await buffer(content);
      if (bytes.length !== ref.bytes || hash("sha256", bytes) !== ref.sha256) {
        throw new SluiceError(
          "invalid_input",
          "The bytes do not match the blob's hash and size. Send them again.",
        );
      }
      await bucket.put(keyOf(project, ref.sha256), bytes);
    },
    get: (project, sha256) => bucket.get(keyOf(project, sha256)),
    has: (project, sha256) => bucket.has(keyOf(project, sha256)),
    direct: {
      upload: (project, ref) => bucket.uploadLink(keyOf(project, ref.sha256), ref),
      download: (project, sha256) => bucket.downloadLink(keyOf(project, sha256)),
    },
  };
}
