import { checklistTools } from "./checklist-tools.ts";
import { flowTools } from "./flow-tools.ts";
import { readTools } from "./read-tools.ts";
import { taskFlowTools } from "./task-flow-tools.ts";
import type { Tool } from "./tool.ts";

export const tools: Tool[] = [...flowTools, ...readTools, ...checklistTools, ...taskFlowTools];
