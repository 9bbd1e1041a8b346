import { SluiceError } from "@sluice/core/error";
import type { Base } from "@sluice/core/job/workspace";
import type { BlobRef } from "@sluice/core/stored/stored";
import type { Handlers } from "../operation/handler.ts";
import type { Service } from "../service.ts";

export function noSuchBlob(sha256: string): SluiceError {
  return new SluiceError("not_found", `There is no blob ${sha256} in this project.`);
}

/** No commit may point to a blob that was never uploaded. */
export async function requireBlobs(service: Service, project: string, refs: BlobRef[]): Promise<void> {
  await Promise.all(
    refs.map(async ({ sha256 }) => {
      if (await service.blobs.has(project, sha256)) return;
      throw new SluiceError("invalid_input", `Blob ${sha256} is not stored. Upload it first.`);
    }),
  );
}

export function requireBases(service: Service, project: string, bases: Base[]): Promise<void> {
  const refs = bases.flatMap(({ packs, storedForms }) => packs.concat(storedForms ?? []));
  return requireBlobs(service, project, refs);
}

export const blobHandlers = {
  async planUpload({ blobs }, ref, { actor: { project } }) {
    if (await blobs.has(project, ref.sha256)) return { stored: true, direct: null };
    return { stored: false, direct: (await blobs.direct?.upload(project, ref)) ?? null };
  },

  async planDownload({ blobs }, { sha256 }, { actor: { project } }) {
    if (!(await blobs.has(project, sha256))) throw noSuchBlob(sha256);
    return { direct: (await blobs.direct?.download(project, sha256)) ?? null };
  },
} satisfies Partial<Handlers>;
