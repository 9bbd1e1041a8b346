import { keyHandlers } from "./key-handlers.ts";
import { peopleHandlers } from "./people.ts";
import { projectHandlers } from "./projects.ts";
import { secretHandlers } from "./secrets.ts";
import { sessionHandlers } from "./sessions.ts";

export const accessHandlers = {
  ...keyHandlers,
  ...peopleHandlers,
  ...projectHandlers,
  ...secretHandlers,
  ...sessionHandlers,
};
