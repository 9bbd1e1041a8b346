import type { ChangeView } from "@sluice/core/change/view";
import { count } from "@sluice/core/text";
import type { ReactNode } from "react";
import { useWrite } from "../api/operations.ts";
import { useSession } from "../api/session.ts";
import { Plain } from "../text/plain.tsx";
import { Text } from "../text/text.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Notice } from "../ui/parts.tsx";

/** The changed files that a decision record governs. Each needs a person's reason. */
export function RecordFindings({ flow }: { flow: ChangeView }): ReactNode {
  return flow.findings.map((finding) => (
    <RecordFinding key={finding.decisionId} flow={flow} finding={finding} />
  ));
}

function RecordFinding({
  flow,
  finding,
}: {
  flow: ChangeView;
  finding: ChangeView["findings"][number];
}): ReactNode {
  const { decisionId, title, open, settled } = finding;
  const settle = useWrite("settleFinding");
  const maySettle = useSession().may("member") && open.length > 0 && flow.gate !== null;
  return (
    <Notice tone={open.length > 0 ? "warn" : "plain"} title={<Text>{`Decision record: ${title}`}</Text>}>
      {open.length > 0 && <Plain text={open.join("\n")} />}
      {settled.map(({ by, reason, paths, at }) => (
        <p key={at}>
          <Text>{`${by.name} settled ${count(paths.length, "file")}: ${reason}`}</Text>
        </p>
      ))}
      {maySettle && (
        <Form
          action="Settle"
          write={settle}
          toInput={({ reason = "" }) => ({ flowId: flow.flowId, decisionId, paths: open, reason })}
        >
          <Field
            label="Why does changing these files keep to the record?"
            name="reason"
            required
            minLength={10}
          />
        </Form>
      )}
    </Notice>
  );
}
