import type { ChangeView } from "@sluice/core/change/view";
import type { Halt } from "@sluice/core/workflow/halt";
import type { ReactNode } from "react";
import { useWrite } from "../api/operations.ts";
import { useSession } from "../api/session.ts";
import { Plain } from "../text/plain.tsx";
import { Text } from "../text/text.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Notice } from "../ui/parts.tsx";

export function Halted({ flow, halt }: { flow: ChangeView; halt: Halt }): ReactNode {
  const { may } = useSession();
  const resume = useWrite("resumeFlow");
  const { flowId, budget } = flow;
  const mayRaise = halt.haltedBy === "budget-cap" && may("approver");
  const numberIn = (text: string | undefined): number | undefined => (text ? Number(text) : undefined);
  return (
    <Notice tone="bad" title={<Text>{`Halted: ${halt.reason}`}</Text>}>
      {halt.detail && <Plain text={halt.detail} />}
      {!halt.needsNewRun && <p>Finished work is kept, and a resume goes on from it.</p>}
      {!halt.needsNewRun && may("member") && (
        <Form
          action="Resume"
          write={resume}
          toInput={({ usd, tokens }) => ({
            flowId,
            budgetUsd: numberIn(usd),
            budgetTokens: numberIn(tokens),
          })}
        >
          {mayRaise && (
            <Field
              label="Cap in dollars"
              name="usd"
              type="number"
              min={0}
              step="any"
              defaultValue={budget.capUsd}
            />
          )}
          {mayRaise && budget.capTokens !== null && (
            <Field
              label="Cap in tokens"
              name="tokens"
              type="number"
              min={1}
              defaultValue={budget.capTokens}
            />
          )}
        </Form>
      )}
    </Notice>
  );
}
