import { type ComponentProps, createContext, type ReactNode, use, useLayoutEffect } from "react";
import { Loaded } from "../ui/states.tsx";

/** How an open gate counts the parts of what it covers that are not on the page. */
export const CountMissing = createContext<(change: number) => void>(() => {});

/** Like `Loaded`, for a part that a gate's answer covers: the gate cannot be passed while it is missing. */
export function Covered<Data>(props: ComponentProps<typeof Loaded<Data>>): ReactNode {
  const countMissing = use(CountMissing);
  const isMissing = props.query.data === undefined;
  useLayoutEffect(() => {
    if (!isMissing) return;
    countMissing(1);
    return () => countMissing(-1);
  }, [isMissing, countMissing]);
  return <Loaded {...props} />;
}
