/** Words that people try as a command, and what they were after. */
const hints: [RegExp, string][] = [
  [
    /^(approve|reject|accept|answer)$/,
    "Gates are answered in `sluice attach`, or in the console: `sluice open`.",
  ],
  [
    /^(status|logs?|watch)$/,
    "`sluice show` says where your latest run stands, and `sluice attach` follows it.",
  ],
  [
    /^(start|new|create)$/,
    '`sluice run "what you want"` starts a run, and `sluice serve` the local service.',
  ],
  [/^(version|-v)$/, "`sluice --version` prints the version."],
  [/^config$/, "`sluice settings` shows and changes the settings."],
  [/\s/, "To make that a request, put `run` before it."],
];

/** What follows a usage error in a command line that starts with this word. */
export function usageHint(first = ""): string {
  return hints.find(([pattern]) => pattern.test(first))?.[1] ?? "Add --help to see what is accepted.";
}
