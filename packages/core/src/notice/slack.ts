import type { Concerns } from "./notices.ts";

export const concernsSlack: Concerns = (_before, _after, settings) => settings.slack.channel !== null;
