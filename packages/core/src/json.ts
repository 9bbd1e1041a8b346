import { limits } from "./limits.ts";

/** Whether a value is nested so deep that code which walks it could run out of stack. */
export function isTooDeep(value: unknown, levels: number = limits.jsonDepth): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isTooDeep(inner, levels - 1));
}
