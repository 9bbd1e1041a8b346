import { generateKeyPairSync, randomUUID, verify } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { serveOnLoopback } from "../loopback.ts";
import { git, gitBytes, type Hub, refuse, requireGrant, tokenIn } from "./hub.ts";
import { repositoryRoutes } from "./repository.ts";

const appId = 4242;
const clientId = "Iv23-stand-in";
// PKCS#1, as GitHub hands it out.
const { publicKey, privateKey } = generateKeyPairSync("rsa", {
  modulusLength: 2048,
  publicKeyEncoding: { type: "spki", format: "pem" },
  privateKeyEncoding: { type: "pkcs1", format: "pem" },
});

export interface GitHubStandIn extends Hub {
  app: { appId: number; privateKey: string };
  /** Further repositories, on the same server and under the same installation. */
  others: Hub[];
  close(): Promise<void>;
}

function newRepository(name: string): Pick<Hub, "name" | "folder" | "pulls" | "statuses"> {
  return { name, folder: mkdtempSync(join(tmpdir(), "sluice-github-")), pulls: [], statuses: [] };
}

/** A stand-in for the parts of GitHub that Sluice uses, laid out as Enterprise Server is, over bare repositories. */
export async function startGitHub(otherNames: string[] = []): Promise<GitHubStandIn> {
  const { server, url, close } = await serveOnLoopback();
  const hub: GitHubStandIn = {
    url,
    ...newRepository("acme/shop"),
    permissions: { contents: "write", pull_requests: "write", statuses: "write" },
    tokens: new Map(),
    others: [],
    devices: new Map(),
    app: { appId, privateKey },
    async close() {
      await close();
      for (const { folder } of [hub, ...hub.others]) rmSync(folder, { recursive: true, force: true });
    },
  };
  hub.others = otherNames.map((name) => ({ ...hub, ...newRepository(name) }));

  const app = new Hono();
  app.use(async ({ req }, next) => hub.intercept?.(req.method, req.path) ?? (await next()));
  addAppRoutes(app, hub);
  addDeviceRoutes(app, hub);
  for (const repository of [hub, ...hub.others]) {
    git(repository, ["init", "-q", "--bare", "--template=", "-b", "main"]);
    addGitRoutes(app, repository);
    app.route(`/api/v3/repos/${repository.name}`, repositoryRoutes(repository));
  }
  app.notFound((context) => context.json({ message: "Not Found" }, 404));
  app.onError((error, context) =>
    error instanceof HTTPException ? error.getResponse() : context.json({ message: error.message }, 422),
  );
  server.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return hub;
}

function requireApp({ req }: Context): void {
  const [header, claims = "", signature = ""] = (req.header("authorization") ?? "")
    .replace(/^bearer /i, "")
    .split(".");
  if (!verify("sha256", Buffer.from(`${header}.${claims}`), publicKey, Buffer.from(signature, "base64url")))
    refuse(401, "A JSON web token could not be decoded");
  const { iss, iat, exp } = JSON.parse(Buffer.from(claims, "base64url").toString());
  const now = Date.now() / 1000;
  if (String(iss) !== String(appId) || iat > now || exp < now || exp > now + 600)
    refuse(401, "Bad credentials");
}

function addAppRoutes(app: Hono, hub: GitHubStandIn): void {
  const names = [hub, ...hub.others].map(({ name }) => name);
  app.get("/api/v3/app", (context) => {
    requireApp(context);
    return context.json({ id: appId, client_id: clientId });
  });
  for (const name of names) {
    app.get(`/api/v3/repos/${name}/installation`, (context) => {
      requireApp(context);
      return context.json({ id: 7 });
    });
  }
  app.post("/api/v3/app/installations/7/access_tokens", async (context) => {
    requireApp(context);
    // GitHub would also issue a token that is not narrowed. Here that is a fault.
    const { repositories, permissions } = z
      .strictObject({
        repositories: z.tuple([z.string()]),
        permissions: z.record(z.string(), z.string()),
      })
      .parse(await context.req.json());
    const repository =
      names.find((name) => name.endsWith(`/${repositories[0]}`)) ??
      refuse(422, "No such repository is installed.");
    const isHeld = ([what, level]: [string, string]): boolean =>
      ["write", level].includes(hub.permissions[what] ?? "");
    if (!Object.entries(permissions).every(isHeld))
      refuse(422, "The permissions requested are not granted to this installation.");
    const token = `ghs_${appId}_${randomUUID()}.a.b`;
    hub.tokens.set(token, { permissions, repository });
    return context.json({ token }, 201);
  });
}

function addDeviceRoutes(app: Hono, hub: Hub): void {
  const Client = z.object({ client_id: z.literal(clientId) });
  const Poll = Client.extend({
    device_code: z.string(),
    grant_type: z.literal("urn:ietf:params:oauth:grant-type:device_code"),
  });
  app.post("/login/device/code", async (context) => {
    Client.parse(await context.req.json());
    const [user_code, device_code] = [randomUUID().slice(0, 8), randomUUID()];
    hub.devices.set(user_code, { deviceCode: device_code });
    return context.json({ user_code, device_code, verification_uri: `${hub.url}/login/device`, interval: 5 });
  });
  app.post("/login/oauth/access_token", async (context) => {
    const { device_code } = Poll.parse(await context.req.json());
    const device = hub.devices.values().find(({ deviceCode }) => deviceCode === device_code);
    if (!device?.account) return context.json({ error: device ? "authorization_pending" : "expired_token" });
    const access_token = `ghu_${randomUUID()}`;
    hub.tokens.set(access_token, { permissions: {}, account: device.account });
    return context.json({ access_token });
  });
  app.get("/api/v3/user", (context) => {
    const grant = hub.tokens.get(tokenIn(context) ?? "");
    return context.json(grant?.account ?? refuse(401, "Bad credentials"));
  });
}

/** Git's own HTTP protocol, with a token as the password. */
function addGitRoutes(app: Hono, hub: Hub): void {
  app.all(`/${hub.name}.git/*`, async ({ req }) => {
    const credentials = req.header("authorization")?.split(" ")[1];
    if (!credentials) return new Response(null, { status: 401, headers: { "www-authenticate": "Basic" } });
    const listing = req.query("service");
    const service = z
      .enum(["git-upload-pack", "git-receive-pack"])
      .parse(listing ?? req.path.split("/").at(-1));
    requireGrant(
      hub,
      atob(credentials).split(":")[1],
      "contents",
      service === "git-upload-pack" ? "read" : "write",
    );

    const args = [service.slice(4), "--stateless-rpc", ...(listing ? ["--advertise-refs"] : []), "."];
    const banner = `# service=${service}\n`;
    const head = listing ? `${(banner.length + 4).toString(16).padStart(4, "0")}${banner}0000` : "";
    const body = Buffer.concat([Buffer.from(head), gitBytes(hub, args, await req.raw.bytes())]);
    return new Response(body, {
      headers: { "content-type": `application/x-${service}-${listing ? "advertisement" : "result"}` },
    });
  });
}
