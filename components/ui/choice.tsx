import { useId, type ReactNode } from "react";

interface ChoiceProps {
  label: string;
  /** Each value with its label. */
  options: readonly (readonly [string, string])[];
  value: string;
  onChange: (value: string) => void;
  /** Puts the options under one another, for long labels. */
  stacked?: boolean;
}

/** Radio buttons in a form. */
export function Choice({ label, options, value, onChange, stacked }: ChoiceProps): ReactNode {
  const name = useId();
  return (
    <fieldset className="min-w-0">
      <legend className="font-medium">{label}</legend>
      <div className={stacked ? undefined : "flex flex-wrap gap-x-4"}>
        {options.map(([option, wording]) => (
          <label key={option} className="flex min-h-7 items-center gap-1.5 wrap-anywhere">
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
              className="size-3.5 shrink-0 accent-accent"
            />
            {wording}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
