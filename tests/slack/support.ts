import { buttonsOf, shown } from "@sluice/testkit/slack/blocks";
import { pressOf, submissionOf } from "@sluice/testkit/slack/people";
import { startSlack } from "@sluice/testkit/slack/server";
import { expect, onTestFinished } from "vitest";
import { startWorld } from "../support/world.ts";

export const channel = "C0000000001";

/** A world whose admin has installed the app from its manifest. Each Slack user is named for their role. */
export async function startSlackWorld({ start = startWorld, limits, ...options } = {}) {
  const slack = await startSlack(limits);
  onTestFinished(async () => {
    await slack.close();
    expect(slack.violations).toEqual([]);
  });
  const world = await start({ ...options, outside: { slackUrl: slack.url } });
  const { admin, url, project } = world;

  const manifest = await (await fetch(`${url}/v1/slack/${project}/manifest`)).json();
  slack.scopes = new Set(manifest.oauth_config.scopes.bot);
  slack.channels.add(channel);
  await admin.setSecret({ name: "SLACK_BOT_TOKEN", value: slack.botToken });
  await admin.setSecret({ name: "SLACK_SIGNING_SECRET", value: `${slack.signingSecret}\r\n` });
  await admin.updateSettings({ slack: { channel } });

  const send = (request) => fetch(manifest.settings.interactivity.request_url, request);
  return {
    ...world,
    slack,
    send,
    async colleague(role, user = `${role}-2`) {
      await admin.invitePerson({ email: `${user}@example.com`, role });
      slack.users.set(user, { email: `${user}@Example.com` });
      return user;
    },
    press: (user, message, label, signing) => send(pressOf(slack, user, message, label, signing)),
    submit: (form, typed) => send(submissionOf(slack, form, typed)),
    /** The first message that shows this text. */
    message: (text) => slack.until(() => slack.messages.find(({ blocks }) => shown(blocks).includes(text))),
    /** The card that has this button. */
    card: (label) => slack.until(() => slack.messages.find((message) => labelsOf(message).includes(label))),
    /** Takes the next thing that was said to one person only, in a thread or in the channel. */
    async whisper({ inThread = true } = {}) {
      const next = await slack.until(() => slack.whispers.find(({ thread_ts }) => !thread_ts !== inThread));
      const [{ user, blocks }] = slack.whispers.splice(slack.whispers.indexOf(next), 1);
      return `${user}: ${shown(blocks)}`;
    },
  };
}

export const labelsOf = ({ blocks }) => buttonsOf(blocks).map(({ text }) => text.text);

/** An outside agent's change, at its plan gate. */
export async function propose({ agent }, implementationPlan = "Mend the greeting.", summary = "A greeting") {
  const { flowId } = await agent.createFlow({ summary, acceptanceCriteria: ["It reads Hello."] });
  await agent.updateFlow({ flowId, currentState: "planning" });
  return agent.updateFlow({ flowId, implementationPlan, currentState: "approval" });
}
