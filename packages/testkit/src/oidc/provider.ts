import { generateKeyPairSync, randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import Provider, { type Configuration } from "oidc-provider";
import { serveOnLoopback } from "../loopback.ts";
import { inMemory } from "./memory.ts";

export interface TestProvider {
  /** With a `firstAdmin`, these are the service's OIDC settings. */
  settings: { issuer: string; clientId: string; clientSecret?: string };
  /** Claims by login. Any other login is a subject whose verified address is that login. */
  accounts: Map<string, Record<string, unknown>>;
  /** Registers the service, whose address is known only once it has started. */
  allow(serviceUrl: string): void;
  close(): Promise<void>;
}

/** The library's own page loads a font from the web. */
const loginPage = `<!doctype html><html lang="en"><title>Test provider</title><link rel="icon" href="data:,">
<main><h1>Test provider</h1><form method="post">
<label>Email <input name="login" autofocus></label> <button>Sign in</button></form></main></html>`;

const lifeSeconds = 600;

/** A real OpenID provider on loopback, which signs in whoever is typed into its one field. */
export async function startOidcProvider(
  options: { clientSecret?: string; profileInIdToken?: boolean } = {},
): Promise<TestProvider> {
  const { clientSecret, profileInIdToken } = options;
  const { server, url: issuer, close } = await serveOnLoopback();
  const clientId = "sluice";
  const accounts: TestProvider["accounts"] = new Map();

  const configuration: Configuration = {
    adapter: () => inMemory(),
    jwks: {
      keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })],
    },
    cookies: { keys: [randomUUID()] },
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    conformIdTokenClaims: !profileInIdToken,
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: Object.fromEntries(
      ["AccessToken", "Grant", "IdToken", "Interaction", "Session"].map((kind) => [kind, lifeSeconds]),
    ),
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: sub, email_verified: true, ...accounts.get(sub) }),
    }),
  };

  return {
    settings: { issuer, clientId, ...(clientSecret && { clientSecret }) },
    accounts,
    allow(serviceUrl) {
      const client = {
        client_id: clientId,
        redirect_uris: [`${serviceUrl}/v1/oidc/callback`],
        ...(clientSecret ? { client_secret: clientSecret } : { token_endpoint_auth_method: "none" as const }),
      };
      server.on("request", serve(new Provider(issuer, { ...configuration, clients: [client] }), clientId));
    },
    close,
  };
}

function serve(provider: Provider, clientId: string): RequestListener {
  const protocol = provider.callback();

  async function logIn(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const accountId = new URLSearchParams(await text(request)).get("login") ?? "";
    const grant = new provider.Grant({ accountId, clientId });
    grant.addOIDCScope("openid email profile");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }

  return (request, response) => {
    if (!request.url?.startsWith("/interaction/")) protocol(request, response);
    else if (request.method === "GET") response.setHeader("content-type", "text/html").end(loginPage);
    else logIn(request, response).catch((error: unknown) => response.writeHead(400).end(String(error)));
  };
}
