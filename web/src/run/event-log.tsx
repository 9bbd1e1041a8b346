import type { FlowEvent } from "@sluice/core/flow/event";
import { type ReactNode, useMemo } from "react";
import { useEventLog } from "../api/live.ts";
import { Text } from "../text/text.tsx";
import { Gradually } from "../ui/gradually.tsx";
import { Loaded } from "../ui/states.tsx";

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "medium" });

function drawEvent({ at, by, text }: FlowEvent, index: number): ReactNode {
  return (
    <div key={index} className="event">
      <time dateTime={at}>{clock.format(new Date(at))}</time>
      <span className="grow">
        <Text>{text}</Text>
      </span>
      <span className="hint">
        <Text>{by.kind === "agent" ? `${by.name} (agent)` : by.name}</Text>
      </span>
    </div>
  );
}

export function EventLog({ flowId }: { flowId: string }): ReactNode {
  const log = useEventLog(flowId);
  const newestFirst = useMemo(() => log.data?.items.toReversed() ?? [], [log.data]);
  return (
    <Loaded query={log}>
      {() => (
        <div className="panel">
          <Gradually items={newestFirst} draw={drawEvent} perBatch={100} />
        </div>
      )}
    </Loaded>
  );
}
