import { z } from "zod";

export const SecretName = z
  .string()
  .regex(/^[A-Z][A-Z0-9_]{0,99}$/, "Expected capitals, digits and underscores, as in NPM_TOKEN");

export const SecretValue = z
  .string()
  .min(1)
  .max(16_384)
  .refine((value) => !value.includes("\0"), "An environment variable cannot hold a NUL");

export const SecretUse = z.enum(["commands", "service"]);
export type SecretUse = z.infer<typeof SecretUse>;

/** The name decides, so that no slip of a setting can hand Slack's or GitHub's credentials to a runner. */
export function secretUse(name: string): SecretUse {
  return /^(SLACK|GITHUB|SLUICE)_/.test(name) ? "service" : "commands";
}
