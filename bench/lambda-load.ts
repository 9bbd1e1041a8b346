// Usage: npm run bench:lambda -- [--runs N]
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundleFunctions } from "@sluice/functions/build/bundle";
import { percentile } from "./driver/load.ts";

const runs = Number(parseArgs({ options: { runs: { type: "string", default: "40" } } }).values.runs);
if (!Number.isInteger(runs) || runs < 1) throw new Error("--runs takes a whole number from 1.");

const origin = "https://sluice.example.com";
/** No compile cache, which a new Lambda instance lacks too. */
const env = {
  AWS_REGION: "us-east-1",
  AWS_ENDPOINT_URL: "http://127.0.0.1:1",
  AWS_EC2_METADATA_DISABLED: "true",
  SLUICE_STAGE: "bench",
  SLUICE_TABLE: "table",
  SLUICE_BUCKET: "bucket",
  SLUICE_MACHINES: "machines",
  SLUICE_ORIGIN: origin,
  SLUICE_MODEL: "none",
  SLUICE_OIDC_ISSUER: origin,
  SLUICE_OIDC_CLIENT_ID: "client",
  SLUICE_FIRST_ADMIN: "admin@example.com",
};
/** It sets the whole API up. With no credential it is refused before anything is asked of AWS. */
const request = {
  version: "2.0",
  rawPath: "/v1/flows",
  rawQueryString: "",
  headers: { host: new URL(origin).host },
  requestContext: { domainName: new URL(origin).host, http: { method: "GET" } },
};

using folder = mkdtempDisposableSync(join(tmpdir(), "sluice-bundles-"));
await bundleFunctions(folder.path);

const load = `const { handler } = await import(${JSON.stringify(join(folder.path, "api", "index.mjs"))});`;
const answer = `const { statusCode } = await handler(${JSON.stringify(request)});
if (statusCode !== 401) throw new Error("The API answered " + statusCode);`;
const programs = [
  { name: "Node alone", code: "" },
  { name: "and the `api` bundle loaded", code: load },
  { name: "and its first request answered", code: load + answer },
].map((program) => ({ ...program, times: [] as number[] }));

// In turn, so that a busy moment falls on all alike.
for (let run = 0; run < runs; run++) {
  for (const { code, times } of programs) {
    const start = performance.now();
    execFileSync(process.execPath, ["--input-type=module", "-e", code], { env });
    times.push(performance.now() - start);
  }
}

const bareMs = percentile(programs[0]?.times ?? [], 50);
console.log(
  `Node ${process.version}, ${runs} new processes for each. The target for loading is 150 ms beyond Node.\n`,
);
console.log("| | p50, ms | beyond Node, ms |\n|---|--:|--:|");
for (const { name, times } of programs) {
  const ms = percentile(times, 50);
  console.log(`| ${name} | ${ms.toFixed(0)} | ${(ms - bareMs).toFixed(0)} |`);
}
