import { createHmac } from "node:crypto";
import { pressOf, submissionOf } from "@sluice/testkit/slack/people";
import { propose, startSlackWorld } from "../../../slack/support.ts";
import { flowWhen } from "../../../support/world.ts";

const payloadOf = ({ body }) => JSON.parse(new URLSearchParams(body).get("payload"));

export async function slackExamples() {
  const world = await startSlackWorld({ limits: { postsPerSecond: 1000 } });
  const { slack, admin, project } = world;
  const approver = await world.colleague("approver");
  const { flowId } = await propose(world);
  const card = structuredClone(await world.card("Approve"));

  /** Whatever it holds, Slack has signed it. */
  function send(payload) {
    const body = String(new URLSearchParams({ payload: JSON.stringify(payload) }));
    const timestamp = String(Math.floor(Date.now() / 1000));
    const mac = createHmac("sha256", slack.signingSecret).update(`v0:${timestamp}:${body}`).digest("hex");
    const headers = {
      "content-type": "application/x-www-form-urlencoded",
      "x-slack-request-timestamp": timestamp,
      "x-slack-signature": `v0=${mac}`,
    };
    return world.send({ method: "POST", headers, body });
  }

  const press = (label) => payloadOf(pressOf(slack, approver, card, label));
  const opensForm = () => ({
    input: press("Request changes"),
    send,
    confirm: () => slack.until(() => slack.forms[0]),
  });
  const submitsForm = () => ({
    input: payloadOf(submissionOf(slack, slack.forms[0], { feedback: "Say more." })),
    send,
    confirm: () => flowWhen(admin, flowId, ({ state }) => state === "planning"),
  });

  /** A button holds its choice as JSON within a string, where spoiling the payload does not reach. */
  async function answersOpenGate() {
    const { flowId, gate } = await propose(world);
    const payload = press("Approve");
    return {
      input: { flowId, gateId: gate.gateId, sha256: gate.sha256, decision: "approve" },
      send: (choice) => send({ ...payload, actions: [{ value: JSON.stringify(choice) }] }),
      confirm: () => flowWhen(admin, flowId, ({ state }) => state === "ready"),
    };
  }

  return {
    world,
    examples: [
      ["GET /v1/slack/:project/manifest", () => ({ input: { project } })],
      ...[opensForm, submitsForm, answersOpenGate].map((example) => ["POST /v1/slack/:project", example]),
    ],
  };
}
