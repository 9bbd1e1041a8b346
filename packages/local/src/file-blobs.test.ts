import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { blobsContract } from "@sluice/testkit/contracts/blobs";
import { afterAll } from "vitest";
import { openFileBlobs } from "./file-blobs.ts";

const folder = mkdtempSync(join(tmpdir(), "sluice-blobs-"));
const blobs = openFileBlobs(folder);
afterAll(() => rmSync(folder, { recursive: true }));

blobsContract(() => blobs);
