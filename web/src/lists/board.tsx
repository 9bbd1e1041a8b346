import type { ChangeState } from "@sluice/core/change/change";
import type { ChangeHeader } from "@sluice/core/change/view";
import type { TaskFlowHeader } from "@sluice/core/task-flow/view";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { liveList } from "../api/live.ts";
import { type Pages, usePages } from "../api/operations.ts";
import { useTitle, words } from "../ui/format.tsx";
import { Empty, Loaded, More } from "../ui/states.tsx";
import { Cards } from "./cards.tsx";

const lanes: [title: string, states: ChangeState[]][] = [
  ["Plan", ["approval", "planning", "idea"]],
  ["Build", ["review", "in_progress", "ready"]],
  ["Ended", ["done", "cancelled"]],
];
const limit = 8;
const typingPauseMs = 150;

export function Board(): ReactNode {
  useTitle("Board");
  const { q = "" } = useSearch({ from: "__root__" });
  return (
    <div className="page wide">
      <header className="page-head">
        <h1>Board</h1>
        <SearchBox query={q} />
      </header>
      {q.trim() ? <Found query={q} /> : <Lanes />}
    </div>
  );
}

function SearchBox({ query }: { query: string }): ReactNode {
  const navigate = useNavigate();
  const box = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (typed === null) return;
    if (typed === query) return setTyped(null);
    const timer = setTimeout(
      () => navigate({ to: "/board", search: { q: typed }, replace: true }),
      typingPauseMs,
    );
    return () => clearTimeout(timer);
  }, [typed, query, navigate]);
  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent): void {
      if (event.key !== "/" || event.target === box.current) return;
      event.preventDefault();
      box.current?.focus();
    }
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);
  return (
    <input
      ref={box}
      type="search"
      aria-label="Search flows"
      aria-keyshortcuts="/"
      placeholder="Search by title, id or requester"
      maxLength={200}
      value={typed ?? query}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
}

function Found({ query }: { query: string }): ReactNode {
  const pages = usePages("searchFlows", { q: query, limit: 30 });
  return (
    <Loaded query={pages}>
      {(flows) => (
        <>
          {flows.length > 0 ? (
            <Cards flows={flows} />
          ) : (
            <Empty title="No flow matches">Try fewer words.</Empty>
          )}
          <More pages={pages} />
        </>
      )}
    </Loaded>
  );
}

function Lanes(): ReactNode {
  const taskFlows = usePages("listTaskFlows", { scope: "project", limit }, liveList);
  return (
    <div className="lanes">
      {lanes.map(([title, states]) => (
        <section key={title}>
          <h2>{title}</h2>
          {states.map((state) => (
            <InState key={state} state={state} />
          ))}
        </section>
      ))}
      <section>
        <h2>Task flows</h2>
        <Group title="Newest" pages={taskFlows} />
      </section>
    </div>
  );
}

function InState({ state }: { state: ChangeState }): ReactNode {
  return <Group title={words(state)} pages={usePages("listFlows", { state, limit }, liveList)} />;
}

function Group(props: { title: string; pages: Pages<ChangeHeader> | Pages<TaskFlowHeader> }): ReactNode {
  const { title, pages } = props;
  return (
    <div className="group">
      <h3>
        {title}
        <span>
          {pages.data?.length}
          {pages.hasNextPage && "+"}
        </span>
      </h3>
      <Loaded<(ChangeHeader | TaskFlowHeader)[]> query={pages}>
        {(flows) => flows.length > 0 && <Cards flows={flows} />}
      </Loaded>
      <More pages={pages} />
    </div>
  );
}
