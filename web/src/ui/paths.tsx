import type { ReactNode } from "react";
import { Plain } from "../text/plain.tsx";
import { Notice } from "./parts.tsx";

export function Paths({
  title,
  paths,
  children,
}: {
  title: string;
  paths: string[];
  children?: ReactNode;
}): ReactNode {
  if (paths.length === 0) return null;
  return (
    <Notice tone="warn" title={title}>
      {children}
      <Plain text={paths.map((path) => path.replaceAll("\n", "⟦U+000A⟧")).join("\n")} />
    </Notice>
  );
}
