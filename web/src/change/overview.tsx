import type { ChangeView } from "@sluice/core/change/view";
import { agentCallGraph } from "@sluice/core/workflow/graph-names";
import { type ReactNode, useState } from "react";
import { useEventLog } from "../api/live.ts";
import { type ReadOptions, useRead, useWrite } from "../api/operations.ts";
import { useSession } from "../api/session.ts";
import { OpenGate } from "../gate/open-gate.tsx";
import { Delivered } from "../gate/review.tsx";
import type { Seen } from "../gate/seen.ts";
import { Handover } from "../github/handover.tsx";
import { hasEnded } from "../lists/status.tsx";
import { PlanEditor } from "../plan/editor.tsx";
import { Markdown } from "../text/markdown.tsx";
import { Code, Text } from "../text/text.tsx";
import { Ago, words } from "../ui/format.tsx";
import { Confirm, Notice, Section } from "../ui/parts.tsx";
import { Problem } from "../ui/states.tsx";
import { AgentReport } from "./agent-report.tsx";
import { Halted } from "./halted.tsx";

export function Overview({
  flow,
  seen,
  live,
}: {
  flow: ChangeView;
  seen: Seen;
  live: ReadOptions;
}): ReactNode {
  const { gate, run, flowId } = flow;
  const isOpen = !hasEnded(flow);
  // The editor outlives the gate, so that another's answer loses nothing that was typed.
  const [isEditing, setEditing] = useState(false);
  if (isEditing) {
    const close = (saved?: ChangeView): void => {
      if (saved) seen.catchUp(saved);
      setEditing(false);
    };
    return <PlanEditor flow={flow} onClose={close} />;
  }
  return (
    <>
      {isOpen && run?.halt && <Halted flow={flow} halt={run.halt} />}
      {gate ? (
        <OpenGate flow={flow} gate={gate} seen={seen} onEdit={() => setEditing(true)}>
          <Cancel flow={flow} />
        </OpenGate>
      ) : (
        <>
          <Standing flow={flow} live={live} />
          {run && flow.state === "done" && <Accepted flow={flow} />}
          {run && flow.state !== "done" && <Progress flowId={flowId} />}
          {!run && <AgentReport flow={flow} />}
          {flow.description && (
            <Section title="Request">
              <Markdown text={flow.description} />
            </Section>
          )}
          {isOpen && <Cancel flow={flow} />}
        </>
      )}
    </>
  );
}

/** One sentence on where a change stands while no gate is open. */
function Standing({ flow, live }: { flow: ChangeView; live: ReadOptions }): ReactNode {
  const { flowId, run, state, lastDecision: last } = flow;
  const activity = useRead(
    "getActivity",
    { flowId },
    { ...live, enabled: run !== null && !hasEnded(flow) },
  ).data;
  if (state === "cancelled") return <Notice tone="plain" title="This change was cancelled" />;
  if (state === "done") {
    return (
      <Notice
        tone={last?.selfApproved ? "warn" : "good"}
        title={last?.selfApproved ? "Self-approved" : "Accepted"}
      >
        {last && (
          <p>
            By <Text>{last.by.name}</Text>, <Ago time={last.at} />.{" "}
            {run && (
              <>
                <Code>{`sluice apply ${flow.displayId}`}</Code> puts the patch in your checkout.
              </>
            )}
          </p>
        )}
      </Notice>
    );
  }
  if (flow.haltedBy) return null;
  if (flow.queued) {
    return (
      <Notice tone="plain" title="Queued">
        <p>The project is at its limit of runs at once. This one starts when a place is free.</p>
      </Notice>
    );
  }
  if (activity?.waitingForRunner) {
    return (
      <Notice tone="warn" title="Waiting for a runner">
        <p>
          No runner has taken this run's next job. Start one with <code>sluice runner</code>.
        </p>
      </Notice>
    );
  }
  if (!run) {
    return (
      <Notice
        tone={flow.agentStatus === "idle" ? "plain" : "busy"}
        title={`The agent is ${flow.agentStatus}`}
      >
        {flow.agentMessage && (
          <p>
            <Text>{flow.agentMessage}</Text>
          </p>
        )}
      </Notice>
    );
  }
  const doing = activity?.executions.findLast(
    ({ status, graph }) => status === "running" && graph !== agentCallGraph,
  );
  return (
    <Notice
      tone="busy"
      title={doing ? `Working: ${words(doing.node ?? doing.graph).toLowerCase()}` : "Working"}
    >
      <p>Nothing is needed from you. It returns to the inbox when something is.</p>
    </Notice>
  );
}

function Accepted({ flow }: { flow: ChangeView }): ReactNode {
  const { data } = useRead("getDelivery", { flowId: flow.flowId });
  return (
    data && (
      <>
        {data.verification.result === "verified" && <Handover flow={flow} />}
        <Delivered flow={flow} delivery={data} />
      </>
    )
  );
}

function Progress({ flowId }: { flowId: string }): ReactNode {
  const lines = useEventLog(flowId).data?.items.filter(({ type }) => type === "progress") ?? [];
  if (lines.length === 0) return null;
  return (
    <Section title="Progress">
      <div className="plain-text" role="log">
        {lines.map(({ text }, index) => (
          <div key={index}>
            <Text>{text}</Text>
          </div>
        ))}
      </div>
    </Section>
  );
}

function Cancel({ flow }: { flow: ChangeView }): ReactNode {
  const cancel = useWrite("cancelFlow");
  if (!useSession().may("member")) return null;
  return (
    <div>
      <Problem error={cancel.error} />
      <Confirm
        label="Cancel this change"
        question={`Cancel ${flow.displayId}? It stops for good.`}
        onConfirm={() => cancel.mutate({ flowId: flow.flowId })}
      />
    </div>
  );
}
