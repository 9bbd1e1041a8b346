import type { ReactNode } from "react";
import { useRead } from "../api/operations.ts";
import { useSession } from "../api/session.ts";
import { Markdown } from "../text/markdown.tsx";
import { Plain } from "../text/plain.tsx";
import { Code } from "../text/text.tsx";
import { Disclosure } from "../ui/parts.tsx";
import { Loaded } from "../ui/states.tsx";

export function Documents({ flowId }: { flowId: string }): ReactNode {
  const documents = useRead("listDocuments", { flowId });
  return (
    <Loaded query={documents}>
      {({ items }) => (
        <div className="panel">
          {items.map(({ path, text }) => (
            <Disclosure key={path} summary={<Code>{path}</Code>} open={path.endsWith(".html")}>
              {path.endsWith(".html") ? (
                <Mockup key={text} flowId={flowId} html={text} />
              ) : (
                <Markdown text={text} />
              )}
            </Disclosure>
          ))}
        </div>
      )}
    </Loaded>
  );
}

function Mockup({ flowId, html }: { flowId: string; html: string }): ReactNode {
  const { project } = useSession();
  return (
    <>
      <p className="hint">A model drew this. It runs no script and loads nothing.</p>
      <iframe
        className="mockup"
        title="The mock-up"
        sandbox=""
        src={`/v1/flows/${flowId}/mockup?project=${project}`}
      />
      <Disclosure summary="Its source, which the developers read">
        <Plain text={html} />
      </Disclosure>
    </>
  );
}
