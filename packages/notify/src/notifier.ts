import type { Notice } from "@sluice/core/notice/notice";
import type { Service } from "@sluice/service/service";

export interface NotifyOptions {
  /** The console's address, for links. */
  origin(): string;
  /** Replaces Slack's Web API. */
  slackUrl?: string;
  /** Replaces https://github.com with a server whose API is under /api/v3. */
  githubUrl?: string;
}

/** Brings one destination up to date with the flow as it is now. If it throws, it is called again later. */
export type Notifier = (service: Service, notice: Notice, options: NotifyOptions) => Promise<void>;
