import type { Blocks, Modal } from "./blocks.ts";

export interface SlackMessage {
  channel: string;
  ts: string;
  thread_ts?: string | undefined;
  broadcast: boolean;
  text: string;
  blocks: Blocks;
  metadata: unknown;
}

export interface SlackUser {
  email?: string;
  team_id?: string;
  is_email_confirmed?: boolean;
}

export const teamId = "T0000000001";

/** All that the stand-in knows. A test may read and change any of it. */
export interface Workspace {
  botToken: string;
  signingSecret: string;
  scopes: Set<string>;
  /** Those that the app was invited to. */
  channels: Set<string>;
  users: Map<string, SlackUser>;
  messages: SlackMessage[];
  /** What was said to one person only: in a thread, or else in the channel. */
  whispers: { user: string; thread_ts: string | undefined; blocks: Blocks }[];
  forms: { user: string; view: Modal }[];
  /** Every mention and link that any message has ever made. */
  active: string[];
  triggers: Map<string, { user: string; at: number; used: boolean }>;
  /** Calls that broke one of Slack's rules of form. */
  violations: string[];
}

/** What Slack sends as `{ok: false, error}`. */
export class Refused extends Error {}
