import type { ReactNode } from "react";
import { bindFields, Checkbox, TextField } from "@/components/ui/field";
import type { Cluster } from "@/lib/contracts/clusters";
import { parseLabels } from "@/lib/core/labels";

/** A cluster's options as they are typed. */
interface OptionTexts {
  labels: string;
  interval: string;
  logs: boolean;
}

export function parseOptions({
  labels,
  interval,
  logs,
}: OptionTexts): Pick<Cluster, keyof OptionTexts> {
  return { labels: parseLabels(labels), interval: interval.trim(), logs };
}

export function OptionFields({
  polled,
  value,
  onChange,
}: {
  polled: boolean;
  value: OptionTexts;
  onChange: (changed: Partial<OptionTexts>) => void;
}): ReactNode {
  const field = bindFields(value, onChange);
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label="Labels"
          placeholder="env=prod, region=eu"
          hint="The fleet can be filtered by them."
          {...field("labels")}
        />
        <TextField
          label="Interval"
          required
          hint={
            polled
              ? "Time between polls, from 15s to 7d."
              : "Time between uploads. Data counts as old after three intervals."
          }
          {...field("interval")}
        />
      </div>
      {polled && <Checkbox {...field("logs")}>Sample logs for error signatures</Checkbox>}
    </>
  );
}
