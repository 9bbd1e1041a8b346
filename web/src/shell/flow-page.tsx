import { useParams } from "@tanstack/react-router";
import { type ReactNode, useEffect } from "react";
import { unchanging, useRead } from "../api/operations.ts";
import { useSession } from "../api/session.ts";
import { ChangePage } from "../change/change-page.tsx";
import { TaskFlowPage } from "../task-flow/task-flow-page.tsx";
import { Loaded, Loading } from "../ui/states.tsx";

/** A flow's link says neither its project nor its kind. */
export function FlowPage(): ReactNode {
  const { flowId } = useParams({ from: "/signed-in/flows/$flowId" });
  const { project, switchTo } = useSession();
  const place = useRead("locateFlow", { flowId }, unchanging);
  const home = place.data?.project ?? project;
  useEffect(() => {
    if (home !== project) switchTo(home);
  }, [home, project, switchTo]);

  return (
    <div className="page">
      <Loaded query={place}>
        {({ kind, flowId: id }) => {
          if (home !== project) return <Loading />;
          return kind === "change" ? (
            <ChangePage key={id} flowId={id} />
          ) : (
            <TaskFlowPage key={id} flowId={id} />
          );
        }}
      </Loaded>
    </div>
  );
}
