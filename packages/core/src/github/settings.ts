import { z } from "zod";

export const RepositoryName = z
  .string()
  .regex(/^\w[\w-]{0,38}\/(?!\.\.?$)[\w.-]{1,100}$/, "Expected owner/name, as in the repository's address");

export const GitHubSettings = z.strictObject({
  /** From the App's settings page. Null turns the App off. */
  appId: z.int().positive().nullable().default(null),
  /** The only ones that this project may read or write, whatever else the App is installed on. */
  repositories: z.array(RepositoryName).max(100).default([]),
});
export type GitHubSettings = z.infer<typeof GitHubSettings>;

export const gitHubSecrets = { appKey: "GITHUB_APP_KEY", webhook: "GITHUB_WEBHOOK_SECRET" } as const;

/** GitHub's names ignore case. */
export function listedAs({ repositories }: GitHubSettings, repository: string): string | undefined {
  return repositories.find((listed) => listed.toLowerCase() === repository.toLowerCase());
}
