// All that the client takes from the schemas' modules. A bundle holds these values in place of this file, and so
// starts without building a schema: export only what JSON can hold.
import { operations } from "@sluice/core/operations/operations";

export { sessionCookie } from "@sluice/core/access/actor";
export { projectHeader } from "@sluice/core/access/team";

export interface Route {
  method: string;
  path: string;
}

export const routes: Record<string, Route> = Object.fromEntries(
  Object.entries(operations).map(([name, { method, path }]) => [name, { method, path }]),
);
