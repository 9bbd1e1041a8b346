import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { liveSetting } from "../api/live.ts";
import { useRead, useWrite } from "../api/operations.ts";
import { useSession } from "../api/session.ts";
import { Text } from "../text/text.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Ago } from "../ui/format.tsx";
import { Badge, Confirm, Notice, Section } from "../ui/parts.tsx";
import { Empty, Loaded, Problem } from "../ui/states.tsx";

const kinds = {
  agent: {
    title: "Agents' keys",
    about: "A key lets an agent start and drive flows in your name. It never counts as a person.",
    noun: "key",
    create: "createKey",
    role: "member",
  },
  runner: {
    title: "Runner tokens",
    about:
      "A runner with a token takes any of the project's jobs, with its secrets. “Verified” trusts its machine.",
    noun: "token",
    create: "createRunnerToken",
    role: "admin",
  },
} as const;

export function Keys({ kind }: { kind: keyof typeof kinds }): ReactNode {
  const { title, about, noun, create: operation, role } = kinds[kind];
  const keys = useRead("listKeys", {}, liveSetting);
  const create = useWrite(operation);
  const revoke = useWrite("revokeKey");
  const mayCreate = useSession().may(role);
  return (
    <Section title={title}>
      <p className="hint">{about}</p>
      <Problem error={revoke.error} />
      <Loaded query={keys}>
        {({ items }) => {
          const shown = items.filter((key) => key.kind === kind);
          if (shown.length === 0) return <Empty title={`No ${noun} yet`} />;
          return (
            <ul className="panel rows">
              {shown.map(({ keyId, name, owner, lastFour, createdAt, status }) => (
                <li key={keyId}>
                  <span className="grow">
                    <Text>{name}</Text>
                    <small>
                      …{lastFour} · <Text>{owner.name}</Text> · <Ago time={createdAt} />
                    </small>
                  </span>
                  {status === "suspended" && <Badge tone="warn">Suspended</Badge>}
                  <Confirm
                    label="Revoke"
                    question={`Revoke ${name}? Whatever uses it stops working.`}
                    onConfirm={() => revoke.mutate({ keyId })}
                  />
                </li>
              ))}
            </ul>
          );
        }}
      </Loaded>
      {create.data && <ShownOnce key={create.data.keyId} secret={create.data.secret} />}
      {mayCreate && (
        <Form action={`Create ${noun}`} write={create} toInput={({ name = "" }) => ({ name })}>
          <Field label={`Name of a new ${noun}`} name="name" required maxLength={100} />
        </Form>
      )}
    </Section>
  );
}

function ShownOnce({ secret }: { secret: string }): ReactNode {
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(secret) });
  return (
    <Notice tone="good" title="Copy it now. It is not shown again">
      <code className="secret">{secret}</code>
      <div>
        <button type="button" onClick={() => copy.mutate()}>
          {copy.isSuccess ? "Copied" : "Copy"}
        </button>
      </div>
      <Problem error={copy.error} />
    </Notice>
  );
}
