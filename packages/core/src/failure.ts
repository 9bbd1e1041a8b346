import { z } from "zod";

/** One unmet condition, with what would meet it. Apart from the errors, which every command loads. */
export const FailureSchema = z.object({ code: z.string(), message: z.string() });
