import { pathParameters } from "@sluice/core/operations/operation";
import { postMcp } from "../../agents/support.ts";

const brokenEscapes = ["%", "%zz", "%E0%A4%A", "%ED%A0%80", "%00", "%2F", "%C0%80"];
/** The log is meant to say why another service turned down what we passed on to it. */
const othersRefusals = ["Sign-in failed at the provider", "Slack refused to open a form"];
const shown = (value) =>
  JSON.stringify(value)
    ?.replace(/(.{1,6}?)\1{30,}/g, "$1…")
    .slice(0, 700);

export const routeOf = ({ method, path }) => `${method} ${path}`;

/** With `random`, the address and the headers are at times odd too. */
export function sendTo(url, { method, path }, input, { headers } = {}, random = undefined) {
  function inUrl(value) {
    if (random?.chance(0.02)) return random.pick(brokenEscapes);
    const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "x");
    return encodeURIComponent(text.toWellFormed());
  }
  const fields = Object.entries(input ?? {}).filter(([name]) => !pathParameters({ path }).includes(name));
  const query = method === "GET" ? `?${fields.map((pair) => pair.map(inUrl).join("=")).join("&")}` : "";
  const key = random?.chance(0.1) && { "idempotency-key": "k".repeat(random.pick([1, 5000])) };
  return fetch(url + path.replace(/:(\w+)/g, (_, name) => inUrl(input?.[name])) + query, {
    method,
    headers: { ...headers, ...key },
    body: method === "GET" ? undefined : JSON.stringify(Object.fromEntries(fields)),
    redirect: "manual",
  });
}

/** A fault is a 5xx, or a reply that does not fit the route's own schema. */
export async function outcomeOf(response, { path, output }) {
  const reply = await response.json().catch(() => null);
  // A parameter such as `..` leads to another route.
  const isOurs = new RegExp(`^${path.replace(/:\w+/g, "[^/]+")}$`).test(new URL(response.url).pathname);
  const misfit = isOurs && response.ok && output?.safeParse(reply).error?.issues;
  const fault = response.status >= 500 ? (reply ?? response.status) : misfit;
  return { reply, isAccepted: isOurs && response.status < 400, fault };
}

export async function callTool(name, input, caller) {
  const response = await postMcp(caller, { method: "tools/call", params: { name, arguments: input } });
  const { result, error } = await response.json();
  const reply = result?.structuredContent;
  const isFault = response.status >= 500 || ["internal", "unavailable"].includes(reply?.error?.code);
  return { reply, isAccepted: result && !result.isError, fault: isFault && (error ?? reply) };
}

/** What went wrong with a call, in its reply or in the service's log since the last one. */
export function faultsOf(world, name, input, fault) {
  const [logged] = world.faults
    .splice(0)
    .filter(({ message }) => !othersRefusals.includes(message))
    .map(({ message, error }) => `${message}: ${error?.stack?.slice(0, 700)}`);
  return fault || logged ? [`${name} ${shown(input)}: ${logged ?? shown(fault)}`] : [];
}
