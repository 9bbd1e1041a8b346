import { z } from "zod";

/** One unmet condition, with what would meet it. It is not in error.ts, which has to load without zod. */
export const FailureSchema = z.object({ code: z.string(), message: z.string() });
