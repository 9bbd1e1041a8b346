import { valueAt } from "@sluice/core/settings/path";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { liveSetting } from "../api/live.ts";
import { useRead, useWrite } from "../api/operations.ts";
import { useSession } from "../api/session.ts";
import { words } from "../ui/format.tsx";
import { Section } from "../ui/parts.tsx";
import { Loaded, Problem } from "../ui/states.tsx";
import { patchOf, type Setting, toText } from "./setting.ts";

export function SettingsForm(props: { title: string; fields: Setting[]; children?: ReactNode }): ReactNode {
  const { title, fields } = props;
  const settings = useRead("getSettings", {}, liveSetting);
  const update = useWrite("updateSettings");
  const isAdmin = useSession().may("admin");
  const [edits, setEdits] = useState<Record<string, string>>({});
  const save = useMutation({
    mutationFn: async () => update.mutateAsync(patchOf(fields, edits, settings.data)),
    onSuccess: () => setEdits({}),
  });
  const isEdited = Object.keys(edits).length > 0;

  return (
    <Section title={title}>
      {props.children}
      <Loaded query={settings}>
        {(current) => (
          <form
            className="stack tight"
            aria-label={title}
            onSubmit={(event) => {
              event.preventDefault();
              save.mutate();
            }}
          >
            <fieldset className="panel rows" disabled={!isAdmin || save.isPending}>
              {fields.map((field) => (
                <div key={field.path} className="setting">
                  <label className="grow" htmlFor={field.path}>
                    {field.label}
                    {field.hint && <small>{field.hint}</small>}
                  </label>
                  <Control
                    field={field}
                    value={edits[field.path] ?? toText(valueAt(current, field.path))}
                    onEdit={(text) => setEdits({ ...edits, [field.path]: text })}
                  />
                </div>
              ))}
            </fieldset>
            <Problem error={save.error} />
            {(isEdited || save.isSuccess) && (
              <div className="actions">
                <span className="hint" role="status">
                  {!isEdited && "Saved"}
                </span>
                <button type="submit" className="primary" disabled={!isEdited || save.isPending}>
                  Save
                </button>
              </div>
            )}
          </form>
        )}
      </Loaded>
    </Section>
  );
}

function Control({
  field,
  value,
  onEdit,
}: {
  field: Setting;
  value: string;
  onEdit(text: string): void;
}): ReactNode {
  const { path: id, type } = field;
  const bound = { id, value, onChange: ({ target }: { target: { value: string } }) => onEdit(target.value) };
  if (type === "switch") {
    return (
      <input
        id={id}
        type="checkbox"
        checked={value === "true"}
        onChange={({ target }) => onEdit(String(target.checked))}
      />
    );
  }
  if (type === "json") return <textarea {...bound} rows={4} spellCheck={false} />;
  if (typeof type === "string") {
    return (
      <input
        {...bound}
        autoComplete="off"
        spellCheck={false}
        inputMode={type === "number" ? "decimal" : "text"}
      />
    );
  }
  return (
    <select {...bound}>
      {type.map((choice) => (
        <option key={choice} value={choice}>
          {words(String(choice)) || "Default"}
        </option>
      ))}
    </select>
  );
}
