import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serveOnLoopback } from "../loopback.ts";
import { installStandIns } from "./install.ts";

/** MinIO checks them, and the others take any. */
export const dummyCredentials = { accessKeyId: "standin", secretAccessKey: "stand-in-secret" };

export type Endpoints = Record<"dynamodb" | "s3" | "sfn" | "ssm", string>;

export interface StandIns {
  endpoints: Endpoints;
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const { port, close } = await serveOnLoopback();
  await close();
  return port;
}

/** DynamoDB Local, MinIO and moto, each on a free port. They keep their data and logs in `folder`. */
export async function startStandIns(folder: string): Promise<StandIns> {
  const { minio, python, dynamoFolder } = await installStandIns();
  const children: ChildProcess[] = [];
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    AWS_EC2_METADATA_DISABLED: "true",
    DDB_LOCAL_TELEMETRY: "0",
    MINIO_ROOT_USER: dummyCredentials.accessKeyId,
    MINIO_ROOT_PASSWORD: dummyCredentials.secretAccessKey,
    MINIO_UPDATE: "off",
    MINIO_BROWSER: "off",
  };

  async function start(name: string, program: string, args: (port: number) => string[]): Promise<string> {
    const port = await freePort();
    const logFile = join(folder, `${name}.log`);
    const log = openSync(logFile, "w");
    const child = spawn(program, args(port), { cwd: folder, env, stdio: ["ignore", log, log] });
    children.push(child);
    process.once("exit", () => child.kill("SIGKILL"));

    const url = `http://127.0.0.1:${port}`;
    const probe = name === "minio" ? `${url}/minio/health/cluster` : url;
    for (let tries = 0; tries < 1200 && child.exitCode === null; tries++) {
      const reply = await fetch(probe).catch(() => undefined);
      if (reply && reply.status < 500) return url;
      await sleep(100);
    }
    throw new Error(`${name} did not start:\n${readFileSync(logFile, "utf8")}`);
  }

  async function stop(): Promise<void> {
    const running = children.filter((child) => child.kill("SIGKILL"));
    await Promise.all(running.map((child) => once(child, "exit")));
  }

  const started = [
    start("dynamodb", "java", (port) => [
      ...["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx1g"],
      `-Djava.library.path=${join(dynamoFolder, "DynamoDBLocal_lib")}`,
      ...["-jar", join(dynamoFolder, "DynamoDBLocal.jar")],
      ...["-sharedDb", "-inMemory", "-disableTelemetry", "-port", String(port)],
    ]),
    start("minio", minio, (port) => ["server", "--quiet", "--address", `127.0.0.1:${port}`, "minio"]),
    start("moto", python, (port) => [join(import.meta.dirname, "step_functions.py"), String(port)]),
  ] as const;
  try {
    const [dynamodb, s3, moto] = await Promise.all(started);
    return { endpoints: { dynamodb, s3, sfn: moto, ssm: moto }, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
