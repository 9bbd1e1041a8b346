import { Agent, type OutgoingHttpHeaders, request } from "node:http";

const agent = new Agent({ keepAlive: true });

export type Send = <Reply = unknown>(method: string, path: string, body?: unknown) => Promise<Reply>;

/** The driver shares its cores with the server, so it uses `node:http`, which costs far less than `fetch`. */
export function sender(port: number, given: OutgoingHttpHeaders = {}): Send {
  return (method, path, body) =>
    new Promise((resolve, reject) => {
      const headers = body === undefined ? given : { ...given, "content-type": "application/json" };
      const outgoing = request({ host: "127.0.0.1", port, method, path, headers, agent }, (reply) => {
        const chunks: Buffer[] = [];
        reply.on("error", reject).on("data", (chunk) => chunks.push(chunk));
        reply.on("end", () => {
          const text = Buffer.concat(chunks).toString();
          if ((reply.statusCode ?? 500) < 300) resolve(JSON.parse(text || "null"));
          else reject(new Error(`${method} ${path} answered ${reply.statusCode}: ${text}`));
        });
      });
      outgoing.on("error", reject).end(JSON.stringify(body));
    });
}
