import { Link, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";

export interface Tab {
  id: string;
  label: string;
  content: ReactNode;
}

/** The open tab is part of the address, so that it can be linked to. The first is the default. */
export function Tabs({
  label,
  tabs,
}: {
  label: string;
  tabs: (Tab | false | null | undefined)[];
}): ReactNode {
  const { tab: wanted } = useSearch({ from: "__root__" });
  const offered = tabs.filter((tab): tab is Tab => Boolean(tab));
  const open = offered.find(({ id }) => id === wanted) ?? offered[0];
  return (
    <>
      <nav className="tabs" aria-label={label}>
        {offered.map((tab, index) => (
          <Link
            key={tab.id}
            to="."
            search={index === 0 ? {} : { tab: tab.id }}
            activeOptions={{ exact: true }}
            className={tab === open ? "open" : ""}
            resetScroll={false}
          >
            {tab.label}
          </Link>
        ))}
      </nav>
      <div className="stack" key={open?.id}>
        {open?.content}
      </div>
    </>
  );
}
