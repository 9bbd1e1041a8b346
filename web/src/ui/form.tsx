import type { UseMutationResult } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { words } from "./format.tsx";
import { Problem } from "./states.tsx";

export function Field({ label, ...input }: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <label className="field">
      {label}
      <input autoComplete="off" {...input} />
    </label>
  );
}

export function Area({ label, ...area }: { label: string } & ComponentProps<"textarea">): ReactNode {
  return (
    <label className="field whole">
      {label}
      <textarea rows={3} {...area} />
    </label>
  );
}

interface OptionsProps {
  values: readonly string[];
  /** By default the values are our own ids. Anyone else's text takes `reveal`. */
  label?(value: string): string;
}

export function Options({ values, label = words }: OptionsProps): ReactNode {
  return values.map((value) => (
    <option key={value} value={value}>
      {label(value)}
    </option>
  ));
}

interface FormProps<Output, Input> {
  action: string;
  write: UseMutationResult<Output, Error, Input>;
  toInput(fields: Partial<Record<string, string>>): NoInfer<Input>;
  children?: ReactNode;
}

/** A form that makes one write. It is cleared only by a success, so a refusal loses nothing that was typed. */
export function Form<Output, Input>({
  action,
  write,
  toInput,
  children,
}: FormProps<Output, Input>): ReactNode {
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const fields = Object.fromEntries(new FormData(form)) as Record<string, string>;
        write.mutate(toInput(fields), { onSuccess: () => form.reset() });
      }}
    >
      {children}
      <button type="submit" className="primary" disabled={write.isPending}>
        {action}
      </button>
      <Problem error={write.error} />
    </form>
  );
}
