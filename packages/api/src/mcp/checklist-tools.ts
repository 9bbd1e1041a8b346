import { operations } from "@sluice/core/operations/operations";
import { z } from "zod";
import { flowReply, howToGet } from "./flow-reply.ts";
import { itemsThatFit } from "./size.ts";
import { defineTool, flowId, type Tool } from "./tool.ts";

export const checklistTools: Tool[] = [
  defineTool({
    name: "task_create",
    description: "Add a task to a flow's checklist.",
    input: operations.createTask.input.extend({ flowId }),
    async run(input, link) {
      const flow = await link.call("createTask", input);
      const taskId = flow.tasks.at(-1)?.taskId;
      return flowReply(flow, link, { text: `Added ${taskId}.`, data: { taskId } });
    },
  }),
  defineTool({
    name: "task_update",
    description: "Update a checklist task.",
    input: operations.updateTask.input.extend({ flowId }),
    async run(input, link) {
      const flow = await link.call("updateTask", input);
      const tasksOpen = flow.tasks.filter(({ status }) => status !== "done").length;
      return flowReply(flow, link, { text: `Tasks still open: ${tasksOpen}.`, data: { tasksOpen } });
    },
  }),
  defineTool({
    name: "task_list",
    description: "List a flow's checklist.",
    readOnly: true,
    input: z.strictObject({ flowId }),
    async run(input, link) {
      const flow = await link.call("getFlow", input);
      const tasks = itemsThatFit(flow.tasks);
      const rest = tasks.length < flow.tasks.length ? howToGet("tasks") : undefined;
      const lines = [...tasks.map(({ taskId, status, summary }) => `${taskId} ${status}: ${summary}`), rest];
      return flowReply(flow, link, {
        text: lines.filter(Boolean).join("\n") || "No tasks.",
        data: { tasks, rest },
      });
    },
  }),
];
