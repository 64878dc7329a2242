import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { clusterRoute, routeQuery } from "@/components/api/client";
import { useClusterChoices } from "@/components/fleet/cluster-choices";
import { Select } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/notice";
import { absoluteTime } from "@/components/ui/time-text";
import { snapshotPageSchema } from "@/lib/contracts/snapshots";
import { compact } from "@/lib/core/collections";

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
  const names = new Set([props.cluster, ...[props.baselineCluster, cluster, ...others].sort()]);
  const items = snapshots.data?.items ?? [];
  const options = compact<[string, string]>([
    cluster === props.cluster && ["", defaultLabel],
    value !== "" && !items.some(({ id }) => id === value) && [value, "As chosen"],
    ...items.map(({ id, capturedAt, serverVersion }): [string, string] => [
      id,
      `${absoluteTime(capturedAt)} ${serverVersion ?? ""}`,
    ]),
  ]);
  return (
    <fieldset className="min-w-0 space-y-1">
      <legend className="font-medium">Baseline</legend>
      {finder}
      <Select
        aria-label="Cluster of the baseline"
        className="w-full"
        options={[...names].map((name) => [name, name])}
        value={cluster}
        onChange={(name) => {
          setCluster(name);
          const chosen = clusters.find((each) => each.name === name);
          onChange(name === props.cluster ? "" : (chosen?.snapshot ?? ""));
        }}
      />
      <Select
        aria-label="Snapshot of the baseline"
        className="w-full"
        options={options}
        value={value}
        onChange={onChange}
      />
      <p className="text-xs text-muted">
        For a blue/green upgrade, choose the cluster that is being replaced.
      </p>
      <ErrorNotice error={snapshots.error} />
    </fieldset>
  );
}
