import { z } from "zod";
import { noInput } from "./fields.ts";
import type { Operation } from "./operation.ts";

export const slackOperations = {
  getSlackStatus: {
    method: "GET",
    path: "/v1/slack",
    summary: "Say what keeps Slack from working, each with its cure",
    permission: "read",
    input: noInput,
    output: z.object({ problems: z.array(z.string()) }),
  },
} satisfies Record<string, Operation>;
