import type { ChangeView } from "@sluice/core/change/view";
import { useBlocker } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { useWrite } from "../api/operations.ts";
import { Area } from "../ui/form.tsx";
import { Notice } from "../ui/parts.tsx";
import { Problem } from "../ui/states.tsx";
import { PlanChanges } from "./changes.tsx";

export function PlanEditor({
  flow,
  onClose,
}: {
  flow: ChangeView;
  onClose(saved?: ChangeView): void;
}): ReactNode {
  const { flowId, revision } = flow;
  const version = flow.planVersion ?? 1;
  const [began] = useState({ version, text: flow.implementationPlan ?? "" });
  const [draft, setDraft] = useState(began.text);
  const save = useWrite("updateFlow", onClose);
  const isEdited = draft !== began.text;
  const mayLeave = (): boolean => !isEdited || confirm("Drop your edits to the plan?");
  useBlocker({ shouldBlockFn: () => !mayLeave(), enableBeforeUnload: isEdited });

  return (
    <>
      {flow.gate?.kind !== "plan" && (
        <Notice tone="warn" title="This plan no longer waits for approval">
          <p>The change moved on while you were editing. Your text is kept here until you leave.</p>
        </Notice>
      )}
      {version !== began.version && (
        <Notice
          tone="warn"
          title={`Version ${version} was saved while you were editing. Saving yours replaces it`}
        >
          <PlanChanges flowId={flowId} version={version} from={began.version} />
        </Notice>
      )}
      <div className="editor">
        <Area
          label="The plan, in Markdown"
          autoFocus
          rows={22}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
      </div>
      <div className="decision-bar">
        <Problem error={save.error} />
        <p className="hint covers">Saving makes a new version, which needs its own approval.</p>
        <div className="actions">
          <button type="button" onClick={() => mayLeave() && onClose()}>
            Back
          </button>
          <button
            type="button"
            className="primary"
            disabled={save.isPending || !isEdited}
            onClick={() => save.mutate({ flowId, implementationPlan: draft, expectedRevision: revision })}
          >
            {version === began.version ? "Save plan" : `Replace version ${version}`}
          </button>
        </div>
      </div>
    </>
  );
}
