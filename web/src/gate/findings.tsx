import type { Finding } from "@sluice/core/pipeline/finding";
import type { ReactNode } from "react";
import { Code, Text } from "../text/text.tsx";
import { words } from "../ui/format.tsx";
import { Badge } from "../ui/parts.tsx";

const tones = { blocking: "bad", major: "warn", minor: "plain" } as const;
const order = Object.keys(tones);

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <ul className="findings">
      {findings
        .toSorted((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity))
        .map(({ severity, location, problem, fix }, index) => (
          <li key={index}>
            <p>
              <Badge tone={tones[severity]}>{words(severity)}</Badge> {location && <Code>{location}</Code>}
            </p>
            <p>
              <Text>{problem}</Text>
            </p>
            {fix && (
              <p className="hint">
                Fix: <Text>{fix}</Text>
              </p>
            )}
          </li>
        ))}
    </ul>
  );
}
