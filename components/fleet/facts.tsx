import type { ReactNode } from "react";
import { SET_ASIDE_LOOKS } from "@/components/report/looks";
import { Badge, Chip } from "@/components/ui/badge";
import { healthOf } from "@/lib/contracts/cluster-states";
import type { Cluster } from "@/lib/contracts/clusters";
import type { SnapshotSummary } from "@/lib/contracts/snapshots";
import { plural } from "@/lib/core/text";
import { STATE_LOOKS } from "./health";

export function labelTexts(labels: Cluster["labels"]): string[] {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .sort();
}

export function Labels({ labels }: Pick<Cluster, "labels">): ReactNode {
  return (
    <span className="flex flex-wrap gap-1 empty:hidden">
      {labelTexts(labels).map((label) => (
        <Chip key={label}>{label}</Chip>
      ))}
    </span>
  );
}

/** The worst state as a filled badge, and the others more quietly. */
export function HealthBadges({ cluster }: { cluster: Cluster }): ReactNode {
  return healthOf(cluster).map((state, index) => (
    <Badge key={state} plain={index > 0} {...STATE_LOOKS[state]} />
  ));
}

export function ServerVersion({ snapshot }: { snapshot: SnapshotSummary }): ReactNode {
  if (!snapshot.serverVersion) return <span className="text-muted">Unknown</span>;
  return (
    <span className="font-mono text-xs leading-5 whitespace-nowrap">{snapshot.serverVersion}</span>
  );
}

export function NodesByVersion({ snapshot }: { snapshot: SnapshotSummary }): ReactNode {
  const versions = Object.entries(snapshot.nodesByVersion);
  if (versions.length === 0) return <span className="text-muted">None seen</span>;
  return versions.map(([version, count]) => (
    <div key={version} className="whitespace-nowrap">
      {count} <span className="text-muted">×</span>{" "}
      <span className="font-mono text-xs">{version}</span>
    </div>
  ));
}

export function IncidentCounts({ snapshot }: { snapshot: SnapshotSummary }): ReactNode {
  const { critical, warning, setAside = 0 } = snapshot.openIncidents;
  if (critical + warning + setAside === 0)
    return <span className="whitespace-nowrap text-muted">No incident seen</span>;
  return (
    <span className="flex flex-wrap gap-x-3">
      {critical > 0 && <Badge plain tone="broken" label={`${critical} critical`} />}
      {warning > 0 && <Badge plain tone="warning" label={plural(warning, "warning")} />}
      {setAside > 0 && <Badge plain {...SET_ASIDE_LOOKS.muted} label={`${setAside} set aside`} />}
    </span>
  );
}
