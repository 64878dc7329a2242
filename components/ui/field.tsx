import clsx from "clsx";
import { useId, useState, type ComponentProps, type ReactNode } from "react";

export const CONTROL = "rounded-md border border-edge bg-surface px-2.5 placeholder:text-muted";

interface FieldProps {
  label: string;
  hint?: ReactNode;
}

type Control = (ids: { id: string; "aria-describedby"?: string }) => ReactNode;

function Field({ label, hint, children }: FieldProps & { children: Control }): ReactNode {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hintId })}
      {hint && (
        <p id={hintId} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

// What is typed here is names and credentials, which no spell checker should see.
const VERBATIM = { spellCheck: false, autoComplete: "off", autoCapitalize: "off" };

type TextProps<Tag extends "input" | "textarea"> = FieldProps &
  Omit<ComponentProps<Tag>, "onChange"> & { onChange?: (text: string) => void };

export function TextField({ label, hint, onChange, ...props }: TextProps<"input">): ReactNode {
  const control = { ...VERBATIM, ...props, className: clsx(CONTROL, "h-8 w-full") };
  return (
    <Field label={label} hint={hint}>
      {(ids) => <input {...control} {...ids} onChange={({ target }) => onChange?.(target.value)} />}
    </Field>
  );
}

export function TextArea({ label, hint, onChange, ...props }: TextProps<"textarea">): ReactNode {
  const control = {
    ...VERBATIM,
    ...props,
    className: clsx(CONTROL, "block w-full py-2 font-mono text-xs"),
  };
  return (
    <Field label={label} hint={hint}>
      {(ids) => (
        <textarea {...control} {...ids} onChange={({ target }) => onChange?.(target.value)} />
      )}
    </Field>
  );
}

interface Bound<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

/** For a form that keeps its fields in one object: `<TextField {...field("name")} />`. */
export function bindFields<Texts>(
  texts: Texts,
  set: (changed: NoInfer<Partial<Texts>>) => void,
): <Name extends keyof Texts>(name: Name) => Bound<Texts[Name]> {
  const unchanged: Partial<Texts> = {};
  return (name) => ({
    value: texts[name],
    onChange: (value) => set({ ...unchanged, [name]: value }),
  });
}

type CheckboxProps = Bound<boolean> & { children: ReactNode };

export function Checkbox({ value, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className="flex min-h-6 items-center gap-2">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}

interface SelectProps extends Bound<string> {
  /** Each value with its label. */
  options: readonly (readonly [string, string])[];
}

export function Select({
  options,
  onChange,
  className,
  ...props
}: SelectProps & { className: string; "aria-label"?: string }): ReactNode {
  return (
    <select
      {...props}
      onChange={({ target }) => onChange(target.value)}
      className={clsx(CONTROL, "h-8", className)}
    >
      {options.map(([option, wording]) => (
        <option key={option} value={option}>
          {wording}
        </option>
      ))}
    </select>
  );
}

export function LabelledSelect({ label, ...select }: SelectProps & { label: string }): ReactNode {
  return (
    <label className="flex min-w-0 items-center gap-2">
      <span className="min-w-20 shrink-0 font-medium">{label}</span>
      <Select {...select} className="min-w-0 flex-1 tabular-nums" />
    </label>
  );
}

interface FilterSelectProps<Value extends string> {
  label: string;
  /** The label of the empty option, such as "Any version". */
  any: string;
  options: readonly Value[];
  /** The words for an option. By default it is shown as it is. */
  wording?: (option: Value) => string;
  value: Value | null | undefined;
  /** Null stands for the empty option. */
  onChange: (value: Value | null) => void;
}

export function FilterSelect<Value extends string>({
  label,
  any,
  options,
  wording = String,
  value,
  onChange,
}: FilterSelectProps<Value>): ReactNode {
  // A link may carry a value that is no longer an option. It must stay visible to be cleared.
  const shown = value && !options.includes(value) ? [value, ...options] : options;
  return (
    <Select
      aria-label={label}
      options={[["", any], ...shown.map((option) => [option, wording(option)] as const)]}
      value={value ?? ""}
      onChange={(chosen) => onChange(shown.find((option) => option === chosen) ?? null)}
      className="max-w-56"
    />
  );
}

/** Once it is typed in, neither a click outside its dialog nor the end of the session closes it. */
export function Form({
  onSubmit,
  children,
}: {
  onSubmit: () => void;
  children: ReactNode;
}): ReactNode {
  const [edited, setEdited] = useState(false);
  return (
    <form
      data-edited={edited || undefined}
      onChange={() => setEdited(true)}
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
