import { ProjectId } from "@sluice/core/access/team";
import { SluiceError } from "@sluice/core/error";
import { slackManifest } from "@sluice/notify/slack/manifest";
import { receiveSlackRequest } from "@sluice/notify/slack/receive";
import type { Service } from "@sluice/service/service";
import type { Context, Hono } from "hono";
import { limitBody } from "./body.ts";
import type { Site } from "./site.ts";

function projectOf({ req }: Context): string {
  const project = ProjectId.safeParse(req.param("project")).data;
  if (project) return project;
  throw new SluiceError("invalid_input", "The address must name a project's id after /v1/slack/.");
}

/** Neither route takes a credential: Slack signs its requests, and the manifest holds nothing private. */
export function addSlackRoutes(app: Hono, service: Service, site: Site): void {
  const origin = (): string => site.origins[0];

  app.get("/v1/slack/:project/manifest", (context) =>
    context.json(slackManifest(`${origin()}/v1/slack/${projectOf(context)}`)),
  );

  app.post("/v1/slack/:project", limitBody, async (context) => {
    const { req } = context;
    const request = {
      project: projectOf(context),
      timestamp: req.header("x-slack-request-timestamp") ?? "",
      signature: req.header("x-slack-signature") ?? "",
      body: await req.text(),
    };
    const reply = await receiveSlackRequest(service, request, { ...site.slack, origin });
    return reply ? context.json(reply) : context.body(null, 200);
  });
}
