import type { Client } from "@sluice/client/client";
import type { Role } from "@sluice/core/access/actor";
import { createContext, use } from "react";

export interface Session {
  client: Client;
  project: string;
  role: Role;
  personId: string;
  /** Only decides what is offered. The service decides what is allowed. */
  may(least: Role): boolean;
  switchTo(project: string): void;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("This screen needs a signed-in person");
  return session;
}
