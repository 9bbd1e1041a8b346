export type Group = Record<string, unknown>;

export function isGroup(value: unknown): value is Group {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The setting, or the group of them, at a path such as `limits.monthlyUsd`. */
export function valueAt(settings: unknown, path: string): unknown {
  const childOf = (value: unknown, name: string): unknown =>
    isGroup(value) && Object.hasOwn(value, name) ? value[name] : undefined;
  return path.split(".").reduce(childOf, settings);
}
