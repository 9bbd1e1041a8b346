import { z } from "zod";

export const Sha256 = z.string().regex(/^[0-9a-f]{64}$/, "Expected a SHA-256 as 64 lower-case hex digits");

/** Bytes in the blob store, named by their hash. */
export const BlobRef = z.object({ sha256: Sha256, bytes: z.int().nonnegative() });
export type BlobRef = z.infer<typeof BlobRef>;

/**
 * An immutable JSON value of any size. A short one travels inside its row and a long one is a blob,
 * so no row outgrows the store. Equal values have equal hashes.
 */
export interface Stored<T> extends BlobRef {
  value?: T;
}

const AnyStored = BlobRef.extend({ value: z.unknown().optional() });

export function stored<T>(): z.ZodType<Stored<T>> {
  return AnyStored as z.ZodType<Stored<T>>;
}

/** Turns a value into a `Stored`. Its blob is written before the commit that points to it. */
export type Keep = <T>(value: T, maxInlineBytes?: number) => Stored<T>;

/** Reads a `Stored` back, checked against its hash. The result is shared: do not change it. */
export type Load = <T>(ref: Stored<T>) => Promise<T>;
