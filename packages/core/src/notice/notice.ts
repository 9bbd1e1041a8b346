import { z } from "zod";

export const Destination = z.enum(["slack"]);
export type Destination = z.infer<typeof Destination>;

/** Says only that a flow has changed. Notices come late, twice and out of order, so the reader looks at the flow. */
export const Notice = z.object({ to: Destination, project: z.string(), flowId: z.string() });
export type Notice = z.infer<typeof Notice>;
