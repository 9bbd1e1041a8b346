import type { BlobRef } from "../stored/stored.ts";

/** An HTTP request that moves a blob's bytes. */
export interface Transfer {
  url: string;
  headers: Record<string, string>;
}

/** Immutable bytes named by their SHA-256. Each project has its own. */
export interface Blobs {
  /** Durable once it resolves. Bytes that do not match `ref` are refused with `invalid_input`. */
  put(project: string, ref: BlobRef, content: Uint8Array | ReadableStream<Uint8Array>): Promise<void>;
  get(project: string, sha256: string): Promise<ReadableStream<Uint8Array> | undefined>;
  has(project: string, sha256: string): Promise<boolean>;
  /** Present where large blobs must not pass through the API. */
  direct?: {
    upload(project: string, ref: BlobRef): Promise<Transfer>;
    download(project: string, sha256: string): Promise<Transfer>;
  };
}
