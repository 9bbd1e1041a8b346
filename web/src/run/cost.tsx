import type { ReactNode } from "react";
import { type ReadOptions, useRead } from "../api/operations.ts";
import { count, dollars, words } from "../ui/format.tsx";
import { Section } from "../ui/parts.tsx";
import { Loaded } from "../ui/states.tsx";

export function Meter({
  label,
  value,
  most,
  text,
}: {
  label: string;
  value: number;
  most: number;
  text: string;
}): ReactNode {
  return (
    <div className="meter">
      <span>{label}</span>
      <i aria-hidden>
        <i style={{ width: `${most > 0 ? Math.min(100, (100 * value) / most) : 0}%` }} />
      </i>
      <span>{text}</span>
    </div>
  );
}

export function CostByRole({ flowId, live }: { flowId: string; live: ReadOptions }): ReactNode {
  const cost = useRead("getCost", { flowId }, live);
  return (
    <Section
      title="Cost"
      aside={cost.data && <span className="hint">{count(cost.data.tokens, "token")}</span>}
    >
      <Loaded query={cost}>
        {({ usd, usdByRole, budget: { capUsd } }) => (
          <div className="panel sheet meters">
            <Meter
              label="Against the cap"
              value={usd}
              most={capUsd}
              text={`${dollars(usd)} of ${dollars(capUsd)}`}
            />
            {Object.entries(usdByRole)
              .toSorted(([, a], [, b]) => b - a)
              .map(([role, spent]) => (
                <Meter key={role} label={words(role)} value={spent} most={usd} text={dollars(spent)} />
              ))}
          </div>
        )}
      </Loaded>
    </Section>
  );
}
