import { z } from "zod";

export const FunctionalRole = z.enum(["researcher", "executor", "reviewer", "librarian", "general"]);
export type FunctionalRole = z.infer<typeof FunctionalRole>;
