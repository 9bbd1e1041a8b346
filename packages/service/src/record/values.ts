import { hash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import type { Digest } from "@sluice/core/flow/rule";
import type { Blobs } from "@sluice/core/ports/blobs";
import type { Keep, Load, Stored } from "@sluice/core/stored/stored";
import { LRUCache } from "lru-cache";

/** Past this, rewriting a value with its row costs more than one blob does. */
const inlineBytes = 2048;
const cacheBytes = 24 * 1024 * 1024;

export const digest: Digest = (value) => hash("sha256", JSON.stringify(value));

export interface Keeper {
  keep: Keep;
  /** Writes the blobs of all that was kept. */
  flush(): Promise<void>;
}

export interface Values {
  keeper(project: string): Keeper;
  loader(project: string): Load;
}

export function createValues(blobs: Blobs): Values {
  // Only what is known to be in the blob store, so a hit also saves a write.
  const cache = new LRUCache<string, { value: unknown }>({ maxSize: cacheBytes });

  function keeper(project: string): Keeper {
    const pending = new Map<string, string>();
    return {
      keep(value, maxInlineBytes = inlineBytes) {
        const json = JSON.stringify(value);
        const ref = { sha256: hash("sha256", json), bytes: Buffer.byteLength(json) };
        if (ref.bytes <= maxInlineBytes) return { ...ref, value };
        if (!cache.has(`${project}/${ref.sha256}`)) pending.set(ref.sha256, json);
        return ref;
      },
      async flush() {
        const writes = [...pending].map(async ([sha256, json]) => {
          const content = Buffer.from(json);
          await blobs.put(project, { sha256, bytes: content.length }, content);
          cache.set(`${project}/${sha256}`, { value: JSON.parse(json) }, { size: content.length });
        });
        await Promise.all(writes);
      },
    };
  }

  async function fetchValue(project: string, sha256: string): Promise<{ value: unknown }> {
    const stream = await blobs.get(project, sha256);
    const content = stream && (await buffer(stream));
    if (!content || hash("sha256", content) !== sha256)
      throw new Error(`Blob ${sha256} is missing or damaged`);
    const entry = { value: JSON.parse(content.toString()) };
    cache.set(`${project}/${sha256}`, entry, { size: content.length });
    return entry;
  }

  function loader(project: string): Load {
    return async <T>(ref: Stored<T>): Promise<T> => {
      if ("value" in ref) return ref.value as T;
      return (cache.get(`${project}/${ref.sha256}`) ?? (await fetchValue(project, ref.sha256))).value as T;
    };
  }

  return { keeper, loader };
}

/** A value's blob is written only at the commit, but a rule may load what it has just kept. */
export function readingOwnValues(keep: Keep, load: Load): { keep: Keep; load: Load } {
  const kept = new Map<string, unknown>();
  return {
    keep(value, maxInlineBytes) {
      const ref = keep(value, maxInlineBytes);
      kept.set(ref.sha256, value);
      return ref;
    },
    load: async <T>(ref: Stored<T>) => (kept.has(ref.sha256) ? (kept.get(ref.sha256) as T) : load(ref)),
  };
}
