import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { clusterRoute, request, routeQuery, send } from "@/components/api/client";
import { useCluster } from "@/components/cluster/context";
import { Saved } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Form } from "@/components/ui/field";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Facts, Panel } from "@/components/ui/panel";
import {
  prometheusStateSchema,
  prometheusTestSchema,
  type PrometheusState,
  type PrometheusTest,
} from "@/lib/contracts/prometheus";
import { formatLabels } from "@/lib/core/labels";
import { plural } from "@/lib/core/text";
import { AddressFields } from "./address-fields";
import { OwnQueries } from "./own-queries";
import { connectionOf, textsOf, type Texts } from "./texts";

function TestResult({ test: { ok, signals, problems } }: { test: PrometheusTest }): ReactNode {
  if (!ok)
    return (
      <Notice
        tone="broken"
        role="alert"
        title={`Prometheus could not be read: ${problems[0]?.detail}.`}
      />
    );
  return (
    <Notice
      tone={problems.length > 0 ? "warning" : "healthy"}
      role="status"
      title={`Connected, with ${plural(signals.length, "signal")}.`}
    >
      <p className="font-mono text-xs wrap-anywhere">
        {signals.map(({ id, series }) => `${id} (${series} series)`).join(", ")}
      </p>
      {problems.map(({ signal, detail }) => (
        <p key={signal} className="wrap-anywhere">
          {signal}: {detail}
        </p>
      ))}
    </Notice>
  );
}

function PrometheusForm({ name, state }: { name: string; state: PrometheusState }): ReactNode {
  const client = useQueryClient();
  const route = clusterRoute(name, "/prometheus");
  const [typed, setTyped] = useState<Partial<Texts>>();
  const texts = { ...textsOf(state), ...typed };
  const test = useMutation({
    mutationFn: async () =>
      request(prometheusTestSchema, `${route}/tests`, {
        method: "POST",
        body: connectionOf(texts),
      }),
  });
  const save = useMutation({
    async mutationFn(method: "PUT" | "DELETE") {
      await send(route, { method, body: method === "PUT" ? connectionOf(texts) : undefined });
      await client.invalidateQueries({ queryKey: [route] });
      setTyped((now) => (now === typed ? undefined : now));
    },
  });
  const set = (changed: Partial<Texts>): void => {
    setTyped({ ...typed, ...changed });
    test.reset();
  };
  return (
    <Form onSubmit={() => save.mutate("PUT")}>
      <AddressFields state={state} texts={texts} set={set} />
      <OwnQueries queries={texts.queries} onChange={(queries) => set({ queries })} />
      {test.data && <TestResult test={test.data} />}
      <ErrorNotice error={save.error ?? test.error} />
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" variant="primary" busy={save.isPending}>
          Use this Prometheus
        </Button>
        <Button busy={test.isPending} onClick={() => test.mutate()}>
          Test Prometheus
        </Button>
        {state.settings && <Button onClick={() => save.mutate("DELETE")}>Disconnect</Button>}
        <Saved when={save.isSuccess && !typed} />
      </div>
    </Form>
  );
}

function Declared({ state: { settings, credentials } }: { state: PrometheusState }): ReactNode {
  if (!settings)
    return (
      <p className="text-muted">
        The configuration file names no Prometheus, so traffic is not checked.
      </p>
    );
  const { url, service, labels, queries } = settings;
  const facts = {
    Address: url ?? service,
    Credentials: credentials.join(", ") || "None",
    "Label matchers": formatLabels(labels) || "None",
    "Custom queries": queries.map((query) => query.name).join(", ") || "None",
  };
  return <Facts facts={facts} />;
}

export function PrometheusPanel(): ReactNode {
  const { name, declared, connection } = useCluster();
  const isPolled = connection.type !== "uploads";
  const { data, error } = useQuery({
    ...routeQuery(prometheusStateSchema, clusterRoute(name, "/prometheus")),
    enabled: isPolled,
  });
  return (
    <Panel title="Prometheus">
      <p className="text-muted">
        With Prometheus, Thanos, Mimir or VictoriaMetrics, verdicts also cover traffic, alerts and
        scrape targets.{" "}
        {!isPolled && (
          <>
            To include them, take snapshots with{" "}
            <code className="font-mono">shakedown snapshot --prometheus URL</code>.
          </>
        )}
      </p>
      <ErrorNotice error={error} />
      {isPolled &&
        data &&
        (declared ? <Declared state={data} /> : <PrometheusForm name={name} state={data} />)}
    </Panel>
  );
}
