import { z } from "zod";

export const Tier = z.enum(["light", "standard", "deep"]);
export type Tier = z.infer<typeof Tier>;

export const Track = z.enum(["backend", "frontend", "both"]);
export type Track = z.infer<typeof Track>;

export const defaultCapUsd: Record<Tier, number> = { light: 5, standard: 25, deep: 50 };
