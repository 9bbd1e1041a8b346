import type { TriageFacts } from "./facts.ts";

/** What triage finds for a copy edit, which scores nothing. Tests and the demo's script start from these. */
export const copyEditFacts: TriageFacts = {
  filesToChange: [{ path: "src/greeting.txt", exists: true }],
  changeShape: "content",
  introducesNewModule: false,
  touchesPublicContract: false,
  touchesSecuritySurface: false,
  touchesDataPersistence: false,
  addsDependency: false,
  bumpsDependency: false,
  riskPaths: [],
  reversibility: "revert",
  existingPatternPrecedent: true,
  unknowns: [],
  checks: { build: null, test: "sh check.sh" },
  confidence: "high",
};
