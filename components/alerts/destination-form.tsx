import { useState, type ReactNode } from "react";
import { isStaleEdit, send } from "@/components/api/client";
import { useWrite } from "@/components/api/write";
import { Form, TextField } from "@/components/ui/field";
import { Segmented } from "@/components/ui/segmented";
import { Submit } from "@/components/ui/write-button";
import {
  destinationTypeSchema,
  type Destination,
  type DestinationType,
} from "@/lib/contracts/alerts";
import { alertsRoute } from "./api";
import { NameField } from "./controls";

interface Wording {
  label: string;
  example: string;
  urlHint: string;
  secret?: { label: string; hint: string; required: boolean };
}

export const DESTINATION_TYPES: Record<DestinationType, Wording> = {
  slack: {
    label: "Slack",
    example: "https://hooks.slack.com/services/…",
    urlHint: "A Slack app’s incoming webhook. It decides the channel.",
  },
  webhook: {
    label: "Webhook",
    example: "https://example.com/hooks/shakedown",
    urlHint: "Each message is posted to it as JSON.",
    secret: {
      label: "Signing secret",
      hint: "24 characters or more. Requests are signed with it, following Standard Webhooks.",
      required: true,
    },
  },
  alertmanager: {
    label: "Alertmanager",
    example: "http://alertmanager.monitoring:9093",
    urlHint: "Its base URL, which may include a user and a password.",
    secret: { label: "Bearer token", hint: "Only if Alertmanager requires one.", required: false },
  },
};

interface DestinationFormProps {
  /** Without it, the form adds a destination. */
  existing?: Destination;
  onDone: () => void;
}

export function DestinationForm({ existing, onDone }: DestinationFormProps): ReactNode {
  const [name, setName] = useState(existing?.name ?? "");
  const [type, setType] = useState(existing?.type ?? "slack");
  const [url, setUrl] = useState("");
  const [secret, setSecret] = useState("");
  const wording = DESTINATION_TYPES[type];
  // The revision is read when the form opens, and again after a conflict with a colleague's change.
  const [seen, setSeen] = useState(existing?.revision);
  const keepsUrl = existing?.type === type && !existing.locked && !url;
  const save = useWrite(() => {
    const route = alertsRoute("destinations", name);
    const body = { type, url: url || undefined, secret: (wording.secret && secret) || undefined };
    if (!existing) return send(`${route}?replace=false`, { method: "PUT", body });
    const previous = { revision: seen ?? existing.revision };
    return send(route, { method: "PATCH", body: { ...body, previous } });
  });
  const submit = (): void =>
    save.mutate(undefined, {
      onSuccess: onDone,
      onError: (error) => isStaleEdit(error) && setSeen(undefined),
    });
  return (
    <Form onSubmit={submit}>
      {!existing && <NameField value={name} onChange={setName} />}
      <Segmented
        label="Type"
        options={destinationTypeSchema.options.map((each) => [each, DESTINATION_TYPES[each].label])}
        value={type}
        onChange={setType}
      />
      <TextField
        label="URL"
        required={!keepsUrl}
        placeholder={keepsUrl ? "Unchanged" : wording.example}
        hint={
          existing && wording.secret
            ? `${wording.urlHint} With a new URL, enter the secret again.`
            : wording.urlHint
        }
        value={url}
        onChange={setUrl}
      />
      {wording.secret && (
        <TextField
          {...wording.secret}
          {...(keepsUrl && { required: false, placeholder: "Unchanged" })}
          value={secret}
          onChange={setSecret}
        />
      )}
      <Submit write={save}>Save</Submit>
    </Form>
  );
}
