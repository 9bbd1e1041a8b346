import type { ReactNode } from "react";
import { Text } from "../text/text.tsx";
import { Ago, useTitle } from "./format.tsx";

interface Props {
  displayId: string;
  status: ReactNode;
  title: string;
  by: string;
  createdAt: string;
  /** More for the line that says who and when. */
  facts: ReactNode;
  children?: ReactNode;
}

/** Heads the page of either kind of flow, and names the browser's tab. */
export function FlowHeading({ displayId, status, title, by, createdAt, facts, children }: Props): ReactNode {
  useTitle(`${displayId} ${title}`);
  return (
    <header className="flow-head">
      <p className="hint">
        <span>{displayId}</span> {status}
      </p>
      <h1>
        <Text>{title}</Text>
      </h1>
      <p className="hint dotted">
        <span>
          <Text>{by}</Text>
        </span>
        <Ago time={createdAt} />
        {facts}
      </p>
      {children}
    </header>
  );
}
