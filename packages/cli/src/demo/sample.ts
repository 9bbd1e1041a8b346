import { cp } from "node:fs/promises";
import { commitAll } from "../scratch/repository.ts";

export const demoRequest = "Totals are a cent off when a discount applies";

export async function copySample(repo: string): Promise<void> {
  await cp(new URL("../../../../examples/demo", import.meta.url), repo, { recursive: true });
  await commitAll(repo);
}
