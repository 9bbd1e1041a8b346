export const changeStates = [
  "idea",
  "planning",
  "approval",
  "ready",
  "in_progress",
  "review",
  "done",
  "cancelled",
] as const;
