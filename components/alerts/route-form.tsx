import { useState, type ReactNode } from "react";
import { send } from "@/components/api/client";
import { useEdit, type Patch } from "@/components/api/edit";
import { useWrite } from "@/components/api/write";
import { bindFields, Checkbox, Form, LabelledSelect, TextField } from "@/components/ui/field";
import { Segmented } from "@/components/ui/segmented";
import { Submit } from "@/components/ui/write-button";
import type { AlertRoute, RouteSettings } from "@/lib/contracts/alerts";
import { eventKindSchema, type EventKind } from "@/lib/core/alerts/routing";
import type { Severity } from "@/lib/core/finding/model";
import { formatLabels, parseLabels } from "@/lib/core/labels";
import { alertsRoute } from "./api";
import { NameField, type Lists } from "./controls";

export const THRESHOLDS: Record<Severity, string> = {
  info: "Any severity",
  warning: "Warning and up",
  critical: "Critical only",
};

export const EVENT_LABELS: Record<EventKind, string> = {
  incident: "Incidents",
  upgrade: "Upgrade verdicts",
  cluster: "Unreadable clusters",
};

export const UPGRADES_ONLY = "Only what an upgrade is blamed for";

/** Prometheus already pages for everyday faults, so a new route starts with upgrades only. */
const NEW_ROUTE: Omit<RouteSettings, "destination"> = {
  labels: {},
  namespaces: [],
  owners: [],
  events: [],
  upgradesOnly: true,
  minSeverity: "info",
};

/** The API reads an empty list as every kind of event. */
function parseEvents(checked: EventKind[]): EventKind[] {
  if (checked.length === 0) throw new Error("Choose at least one type of event.");
  return checked.length === eventKindSchema.options.length ? [] : checked;
}

interface RouteFormProps {
  /** Without it, the form adds a route. */
  existing?: AlertRoute;
  lists: Lists;
  onDone: () => void;
}

export function RouteForm({ existing, lists, onDone }: RouteFormProps): ReactNode {
  const { destinations } = lists;
  const [name, setName] = useState(existing?.name ?? "");
  const stored: RouteSettings = existing ?? {
    ...NEW_ROUTE,
    destination: destinations[0]?.name ?? "",
  };
  const route = alertsRoute("routes", name);
  const { mutateAsync: save } = useWrite(({ previous, ...changed }: Patch<RouteSettings>) =>
    existing
      ? send(route, { method: "PATCH", body: { ...changed, previous } })
      : send(`${route}?replace=false`, { method: "PUT", body: { ...stored, ...changed } }),
  );
  const edit = useEdit({
    stored,
    shown: {
      ...stored,
      labels: formatLabels(stored.labels),
      namespaces: stored.namespaces.join(", "),
      owners: stored.owners.join(", "),
      events: stored.events.length > 0 ? stored.events : eventKindSchema.options,
    },
    parse: (texts) => ({
      ...texts,
      labels: parseLabels(texts.labels),
      namespaces: texts.namespaces.split(/[\s,;]+/).filter(Boolean),
      owners: texts.owners
        .split(",")
        .map((owner) => owner.trim())
        .filter(Boolean),
      events: parseEvents(texts.events),
    }),
    save,
    onSaved: onDone,
  });
  const { events } = edit.texts;
  const field = bindFields(edit.texts, edit.set);
  const toggle = (kind: EventKind, isOn: boolean): void =>
    edit.set({
      events: eventKindSchema.options.filter((each) =>
        each === kind ? isOn : events.includes(each),
      ),
    });
  return (
    <Form onSubmit={edit.submit}>
      {!existing && <NameField value={name} onChange={setName} />}
      <fieldset className="min-w-0">
        <legend className="font-medium">Events</legend>
        <div className="flex flex-wrap gap-x-4">
          {eventKindSchema.options.map((kind) => (
            <Checkbox
              key={kind}
              value={events.includes(kind)}
              onChange={(isOn) => toggle(kind, isOn)}
            >
              {EVENT_LABELS[kind]}
            </Checkbox>
          ))}
        </div>
        <Checkbox {...field("upgradesOnly")}>{UPGRADES_ONLY}</Checkbox>
        <p className="text-xs text-muted">
          This leaves out everyday faults, which Prometheus already pages for. Verdicts are still
          sent, and so is a cluster that becomes unreadable during an upgrade.
        </p>
      </fieldset>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label="Owners"
          placeholder="payments, platform-*"
          hint="Only incidents of these teams."
          {...field("owners")}
        />
        <TextField
          label="Namespaces"
          placeholder="shop, team-*"
          hint="Only incidents in these."
          {...field("namespaces")}
        />
      </div>
      <TextField
        label="Cluster labels"
        placeholder="env=prod, region=eu"
        hint="A cluster must have them all. For prod or staging, add a route for each. With none, every cluster matches."
        {...field("labels")}
      />
      <Segmented
        label="Severity"
        options={(["info", "warning", "critical"] as const).map((each) => [each, THRESHOLDS[each]])}
        {...field("minSeverity")}
      />
      <LabelledSelect
        label="Destination"
        options={destinations.map((each) => [each.name, each.name])}
        {...field("destination")}
      />
      <Submit write={edit}>Save</Submit>
    </Form>
  );
}
