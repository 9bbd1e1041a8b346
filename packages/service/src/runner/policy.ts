import { SluiceError } from "@sluice/core/error";
import type { Service } from "../service.ts";
import { settingsOf } from "../settings/settings.ts";

export async function requireRequesterMachines(service: Service, project: string): Promise<void> {
  if ((await settingsOf(service, project)).runners.requesterMachines) return;
  throw new SluiceError(
    "forbidden",
    "This project runs no job on a requester's machine. Its own runners will do the work.",
  );
}
