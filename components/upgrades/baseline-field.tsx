import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { clusterRoute, routeQuery } from "@/components/api/client";
import { useClusterChoices } from "@/components/fleet/cluster-choices";
import { CONTROL } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/notice";
import { absoluteTime } from "@/components/ui/time-text";
import { snapshotPageSchema } from "@/lib/contracts/snapshots";

interface Props {
  cluster: string;
  /** The cluster of `value`, which is another one in a blue/green upgrade. */
  baselineCluster: string;
  /** A snapshot's id, or empty for the default. */
  value: string;
  defaultLabel: string;
  onChange: (id: string) => void;
}

export function BaselineField({ value, defaultLabel, onChange, ...props }: Props): ReactNode {
  const [cluster, setCluster] = useState(props.baselineCluster);
  const { clusters, finder } = useClusterChoices();
  const route = clusterRoute(cluster, "/snapshots?limit=1000");
  const snapshots = useQuery(routeQuery(snapshotPageSchema, route, ["clusters", cluster]));
  const others = clusters.filter(({ snapshot }) => snapshot).map(({ name }) => name);
  const items = snapshots.data?.items ?? [];
  return (
    <fieldset className="min-w-0 space-y-1">
      <legend className="font-medium">Baseline</legend>
      {finder}
      <select
        aria-label="Cluster of the baseline"
        className={`${CONTROL} h-8 w-full`}
        value={cluster}
        onChange={({ target }) => {
          setCluster(target.value);
          const chosen = clusters.find(({ name }) => name === target.value);
          onChange(target.value === props.cluster ? "" : (chosen?.snapshot ?? ""));
        }}
      >
        {[...new Set([props.cluster, ...[props.baselineCluster, cluster, ...others].sort()])].map(
          (name) => (
            <option key={name}>{name}</option>
          ),
        )}
      </select>
      <select
        aria-label="Snapshot of the baseline"
        className={`${CONTROL} h-8 w-full`}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {cluster === props.cluster && <option value="">{defaultLabel}</option>}
        {value && !items.some(({ id }) => id === value) && <option value={value}>As chosen</option>}
        {items.map(({ id, capturedAt, serverVersion }) => (
          <option key={id} value={id}>
            {absoluteTime(capturedAt)} {serverVersion}
          </option>
        ))}
      </select>
      <p className="text-xs text-muted">
        For a blue/green upgrade, choose the cluster that is being replaced.
      </p>
      <ErrorNotice error={snapshots.error} />
    </fieldset>
  );
}
