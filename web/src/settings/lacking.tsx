import type { ReactNode } from "react";
import { Text } from "../text/text.tsx";
import { Notice } from "../ui/parts.tsx";

export function Lacking({ problems }: { problems: string[] }): ReactNode {
  if (problems.length === 0) return null;
  return (
    <Notice tone="plain" title="To get it working">
      {problems.map((problem) => (
        <p key={problem}>
          <Text>{problem}</Text>
        </p>
      ))}
    </Notice>
  );
}
