import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { SluiceError } from "@sluice/core/error";
import type { Blobs } from "@sluice/core/ports/blobs";
import type { BlobRef } from "@sluice/core/stored/stored";
import { unavailable } from "./unavailable.ts";

/** The caller must be the folder's only user, since opening it clears what a crash left half written. */
export function openFileBlobs(folder: string): Blobs {
  const incoming = join(folder, ".incoming");
  rmSync(incoming, { recursive: true, force: true });
  mkdirSync(incoming, { recursive: true });
  const syncFolder = sharedFolderSyncs();
  const pathOf = (project: string, sha256: string): string =>
    join(folder, encodeURIComponent(project), sha256);

  return {
    async put(project, ref, content) {
      const path = pathOf(project, ref.sha256);
      const draft = join(incoming, randomUUID());
      try {
        await writeFile(draft, verified(ref, content instanceof Uint8Array ? [content] : content), {
          flush: true,
        });
        if (await mkdir(dirname(path), { recursive: true })) await syncFolder(folder);
        await rename(draft, path);
        await syncFolder(dirname(path));
      } catch (cause) {
        await rm(draft, { force: true });
        if (cause instanceof SluiceError) throw cause;
        throw unavailable("A blob could not be stored", cause);
      }
    },
    async get(project, sha256) {
      const path = pathOf(project, sha256);
      if (!existsSync(path)) return undefined;
      return Readable.toWeb((await open(path)).createReadStream()) as ReadableStream<Uint8Array>;
    },
    has: async (project, sha256) => existsSync(pathOf(project, sha256)),
  };
}

async function* verified(
  ref: BlobRef,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const hash = createHash("sha256");
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > ref.bytes) break;
    hash.update(chunk);
    yield chunk;
  }
  if (bytes !== ref.bytes || hash.digest("hex") !== ref.sha256) {
    throw new SluiceError(
      "invalid_input",
      "The bytes do not match the blob's hash and size. Send them again.",
    );
  }
}

/** A new name is durable only once its folder is. Those who ask while a sync is under way share the next. */
function sharedFolderSyncs(): (path: string) => Promise<void> {
  const notBegun = new Map<string, Promise<void>>();
  let latest: Promise<unknown> = Promise.resolve();

  async function syncAfter(before: Promise<unknown>, path: string): Promise<void> {
    await before;
    notBegun.delete(path);
    await using handle = await open(path);
    await handle.sync();
  }

  return (path) => {
    const shared = notBegun.get(path);
    if (shared) return shared;
    const sync = syncAfter(latest, path);
    notBegun.set(path, sync);
    latest = sync.catch(() => undefined);
    return sync;
  };
}
