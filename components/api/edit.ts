import { hashKey, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { messageOf } from "@/lib/core/errors";
import { isStaleEdit } from "./client";

export type Patch<Values> = Partial<Values> & { previous: Partial<Values> };

interface EditOptions<Values, Texts> {
  /** The fields as the server last returned them. */
  stored: Values;
  /** The same fields as the form shows them. */
  shown: Texts;
  /** It may throw a message for the user. */
  parse: (texts: Texts) => Values;
  /** Settles once `stored` has been fetched again. */
  save: (patch: Patch<Values>) => Promise<unknown>;
  onSaved?: () => void;
}

export interface Edit<Texts> {
  texts: Texts;
  set: (changed: Partial<Texts>) => void;
  submit: () => void;
  isPending: boolean;
  /** True from a successful save until the next keystroke. */
  isSaved: boolean;
  error: Error | null;
}

/**
 * The state of a form that edits something that others may edit too. A field follows the server
 * until it is typed in. Only changed fields are sent, each with the value that it had when the
 * typing began, so that the server can refuse to overwrite a newer one.
 */
export function useEdit<Values extends object, Texts extends Record<keyof Values, unknown>>({
  stored,
  shown,
  parse,
  save,
  onSaved,
}: EditOptions<Values, Texts>): Edit<Texts> {
  const [typed, setTyped] = useState<Partial<Texts>>({});
  const [seen, setSeen] = useState<Partial<Values>>({});
  const texts = { ...shown, ...typed };
  const fieldsOf = (part: object): (keyof Values)[] => Object.keys(part) as (keyof Values)[];
  const pick = (values: Values, fields: (keyof Values)[]): Partial<Values> =>
    Object.fromEntries(fields.map((field) => [field, values[field]])) as Partial<Values>;

  const mutation = useMutation({
    async mutationFn() {
      const [values, before] = [parse(texts), { ...stored, ...seen }];
      const changed = fieldsOf(typed).filter(
        (field) => hashKey([values[field]]) !== hashKey([before[field]]),
      );
      try {
        await save({ ...pick(values, changed), previous: pick(before, changed) });
      } catch (error) {
        if (!isStaleEdit(error)) throw error;
        // The error shows the newer value, so saving again is a decision to replace it.
        setSeen({});
        throw new Error(`${messageOf(error)} Save again to replace it.`, { cause: error });
      }
      setTyped((now) => (now === typed ? {} : now));
      setSeen({});
    },
    onSuccess: onSaved,
  });
  return {
    texts,
    set(changed) {
      setTyped({ ...typed, ...changed });
      setSeen({ ...pick(stored, fieldsOf(changed)), ...seen });
    },
    submit: () => mutation.mutate(),
    isPending: mutation.isPending,
    isSaved: mutation.isSuccess && fieldsOf(typed).length === 0,
    error: mutation.error,
  };
}
