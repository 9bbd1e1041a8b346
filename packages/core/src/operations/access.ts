import { z } from "zod";
import { Role, Who } from "../access/actor.ts";
import { Done } from "./fields.ts";
import type { Operation } from "./operation.ts";

export const accessOperations = {
  getMe: {
    method: "GET",
    path: "/v1/me",
    summary: "Say who the credential belongs to",
    permission: "any",
    input: z.strictObject({}),
    output: Who.extend({ project: z.string(), role: Role.nullable() }),
  },
} satisfies Record<string, Operation>;

/** These deal in cookies, so the API serves them itself. */
export const sessionOperations = {
  signIn: {
    method: "POST",
    path: "/v1/sign-in",
    summary: "Spend a one-time token, and get a session cookie",
    permission: "public",
    input: z.strictObject({ token: z.string().min(1).max(200) }),
    output: Done,
  },
} satisfies Record<string, Operation>;
