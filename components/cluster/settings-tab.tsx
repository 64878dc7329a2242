"use client";

import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { useClusterPatch } from "@/components/api/clusters";
import { useEdit } from "@/components/api/edit";
import { PrometheusPanel } from "@/components/prometheus/panel";
import { OptionFields, parseOptions } from "@/components/register/option-fields";
import { SOURCES } from "@/components/register/source-picker";
import { useConnection } from "@/components/register/use-connection";
import { Saved } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Identifier } from "@/components/ui/copy";
import { DeclaredBadge } from "@/components/ui/declared";
import { bindFields, Form, TextField } from "@/components/ui/field";
import { useOpen } from "@/components/ui/fold";
import { ErrorNotice } from "@/components/ui/notice";
import { Facts, Panel } from "@/components/ui/panel";
import { Save, Submit } from "@/components/ui/write-button";
import type { ConnectionOptions, ConnectionSummary } from "@/lib/contracts/connections";
import { formatLabels } from "@/lib/core/labels";
import { useCluster } from "./context";
import { DeleteCluster } from "./delete-cluster";

function General(): ReactNode {
  const { name, labels, interval, logs, polling, connection, commandContext } = useCluster();
  const edit = useEdit({
    stored: { labels, interval, logs, commandContext },
    shown: { labels: formatLabels(labels), interval, logs, commandContext },
    parse: (texts) => ({ ...parseOptions(texts), commandContext: texts.commandContext.trim() }),
    save: useClusterPatch(name).mutateAsync,
  });
  return (
    <Panel title="General">
      <Form onSubmit={edit.submit}>
        <OptionFields polled={polling.state !== "off"} value={edit.texts} onChange={edit.set} />
        <TextField
          label="Context in commands"
          placeholder={connection.context ?? name}
          hint="The name that this cluster has in your team's kubeconfigs. Commands pass it as --context."
          {...bindFields(edit.texts, edit.set)("commandContext")}
        />
        <Save write={edit} variant="primary" />
      </Form>
    </Panel>
  );
}

function connectionFacts({ type, context, server }: ConnectionSummary): Record<string, ReactNode> {
  return {
    Connection: SOURCES[type].label,
    Context: context && <Identifier text={context} />,
    "API server": server && <Identifier text={server} />,
  };
}

function CredentialsPanel({ options }: { options: ConnectionOptions }): ReactNode {
  const { name, connection: stored } = useCluster();
  const [replacing, toggle] = useOpen("credentials");
  const { credentials, ready, failed, fields, clear } = useConnection(options, {
    initial: stored.type,
  });
  const patch = useClusterPatch(name);
  const close = (): void => {
    clear();
    toggle();
  };
  return (
    <Panel
      title="Credentials"
      actions={
        <>
          <Saved when={patch.isSuccess && !replacing} />
          <Button onClick={close}>{replacing ? "Cancel" : "Replace credentials"}</Button>
        </>
      }
    >
      <Facts facts={connectionFacts(stored)} />
      {replacing && (
        <Form onSubmit={() => patch.mutate({ credentials: credentials[0] }, { onSuccess: close })}>
          {fields}
          <Submit write={patch} disabled={!ready}>
            Save credentials{failed && " anyway"}
          </Submit>
        </Form>
      )}
    </Panel>
  );
}

function Action({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <p className="text-muted">{text}</p>
      {children}
    </div>
  );
}

function Lifecycle(): ReactNode {
  const { name, paused, polling } = useCluster();
  const patch = useClusterPatch(name);
  return (
    <Panel title="Pause or delete">
      {polling.state !== "off" && (
        <Action text="A paused cluster keeps its snapshots, and is polled only on request.">
          <Button
            icon={paused ? Play : Pause}
            busy={patch.isPending}
            onClick={() => patch.mutate({ paused: !paused })}
          >
            {paused ? "Resume polling" : "Pause polling"}
          </Button>
        </Action>
      )}
      <ErrorNotice error={patch.error} />
      <Action text="Deleting it removes all of its history from Shakedown.">
        <DeleteCluster />
      </Action>
    </Panel>
  );
}

function Declared(): ReactNode {
  const { labels, interval, logs, paused, connection, commandContext } = useCluster();
  return (
    <Panel title="Settings" actions={<DeclaredBadge />}>
      <Facts
        facts={{
          Labels: formatLabels(labels) || "None",
          Interval: paused ? `${interval}, paused` : interval,
          Logs: connection.type !== "uploads" && (logs ? "Sampled" : "Not sampled"),
          ...connectionFacts(connection),
          "Context in commands": commandContext && <Identifier text={commandContext} />,
        }}
      />
      <p className="text-muted">
        To change these, edit the file and restart Shakedown. Taking the cluster out of the file
        stops its polls and keeps its history, which you can then delete here.
      </p>
    </Panel>
  );
}

export function SettingsTab({ options }: { options: ConnectionOptions }): ReactNode {
  const { declared } = useCluster();
  return (
    <div className="max-w-3xl space-y-3">
      {declared ? <Declared /> : <General />}
      {!declared && <CredentialsPanel options={options} />}
      <PrometheusPanel />
      {!declared && <Lifecycle />}
    </div>
  );
}
