import { cp } from "node:fs/promises";
import { commitAll } from "../scratch/repository.ts";

export const demoRequest = "Totals are a cent off when a discount applies";

/** The installed command carries a copy. */
const sample = import.meta.url.endsWith(".js") ? "../demo" : "../../../../examples/demo";

export async function copySample(repo: string): Promise<void> {
  await cp(new URL(sample, import.meta.url), repo, { recursive: true });
  await commitAll(repo);
}
