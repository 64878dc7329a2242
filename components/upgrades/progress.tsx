import clsx from "clsx";
import type { ReactNode } from "react";
import { paths } from "@/components/paths";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { PANEL } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import type { UpgradeStep, UpgradeView } from "@/lib/contracts/upgrades";
import { sum } from "@/lib/core/collections";
import { nodeHoldsAmong } from "@/lib/core/history/nodes";
import { listOf, plural } from "@/lib/core/text";
import { compareVersions, minorOf, shortVersions } from "@/lib/core/versions";
import { ROLLBACK_LOOK } from "./badges";
import { newNodeVersion } from "./node-versions";

const MAX_HOLDS = 3;

function Cell({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="eyebrow">{label}</dt>
      {/* A fixed height, so that an update does not move the incidents under the pointer. */}
      <dd className="h-10 overflow-hidden wrap-anywhere">{children}</dd>
    </div>
  );
}

function Nodes({ upgrade, report }: UpgradeView): ReactNode {
  const { before, after } = report.snapshots;
  // While nodes lag behind a new minor version of the control plane, that version is the goal.
  const goal = upgrade.nodes
    ? minorOf(after.serverVersion)
    : newNodeVersion(before.nodesByVersion, after.nodesByVersion);
  const versions = Object.entries(after.nodesByVersion)
    .sort(([left], [right]) => compareVersions(right, left))
    .map(([version, count]) => {
      return { version, count, isNew: goal ? compareVersions(version, goal) >= 0 : false };
    });
  if (versions.length === 0) {
    return (
      <Cell label="Nodes">
        <span className="text-muted">None could be read</span>
      </Cell>
    );
  }
  const labels = shortVersions(versions.map(({ version }) => version));
  const upgraded = sum(versions.map(({ count, isNew }) => (isNew ? count : 0)));
  const total = sum(versions.map(({ count }) => count));
  return (
    <Cell label={goal ? `Nodes upgraded: ${upgraded} of ${total}` : "Nodes: unchanged"}>
      <p className="truncate font-mono text-xs leading-5">
        {versions.map(({ count }, index) => `${count} × ${labels[index]}`).join(", ")}
      </p>
      <div aria-hidden className="mt-1 flex h-2 gap-0.5 overflow-hidden rounded-full">
        {versions.map(({ version, count, isNew }) => (
          <div
            key={version}
            style={{ flexGrow: count }}
            className={isNew ? "bg-progress" : "bg-edge/50"}
          />
        ))}
      </div>
    </Cell>
  );
}

function NodeHolds({ report }: UpgradeView): ReactNode {
  const holds = nodeHoldsAmong(report.findings);
  if (holds.length === 0) return null;
  return (
    <ul aria-label="What blocks the node rollout" className="space-y-1 border-t pt-2 wrap-anywhere">
      {holds.slice(0, MAX_HOLDS).map(({ id, title, remedy }) => (
        <li key={id}>
          <Badge plain tone="warning" label="Node rollout blocked" /> {title}.{" "}
          <span className="text-muted">{remedy}</span>
        </li>
      ))}
      {holds.length > MAX_HOLDS && (
        <li className="text-muted">And {holds.length - MAX_HOLDS} more.</li>
      )}
    </ul>
  );
}

/** The current state of a window that is still open. */
export function Progress(view: UpgradeView): ReactNode {
  const { upgrade, report, digest } = view;
  const { after } = report.snapshots;
  return (
    <section aria-label="Progress" className={`${PANEL} px-4 pt-3 pb-2`}>
      <dl className="grid gap-x-8 gap-y-1 sm:grid-cols-2 lg:grid-cols-4">
        <Nodes {...view} />
        <Cell label="Settling">
          {digest?.settling || <span className="text-muted">Nothing</span>}
        </Cell>
        <Cell label="Data from">
          <Time stacked value={after.capturedAt} />
        </Cell>
        <Cell label="Closes automatically">
          <Time stacked value={upgrade.closesAt} />
        </Cell>
      </dl>
      <NodeHolds {...view} />
    </section>
  );
}

export function stepTitle({ components }: UpgradeStep): string {
  return listOf(
    components.map(({ type, name, to }) => {
      const label = type === "node-pool" ? `Node pool ${name}` : name.split("/").at(-1);
      return `${label} ${shortVersions([to ?? ""])[0]}`;
    }),
    1,
  );
}

function StepTab({
  href,
  chosen,
  title,
  children,
}: {
  href: string;
  chosen: boolean;
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <li
      aria-current={chosen}
      className={clsx(
        "row shrink-0 rounded-lg border bg-surface px-3 py-1.5",
        chosen && "border-accent shadow-[inset_0_-2px_var(--color-accent)]",
      )}
    >
      <Link row href={href} className="block max-w-80 truncate font-medium">
        {title}
      </Link>
      <p className="flex h-5 items-center gap-2 text-xs text-muted">{children}</p>
    </li>
  );
}

export function Steps({ view, chosen }: { view: UpgradeView; chosen?: number }): ReactNode {
  const { upgrade, steps, digest } = view;
  if (steps.length < 2 && chosen === undefined) return null;
  return (
    <nav aria-label="Steps">
      <ol className="flex gap-2 overflow-x-auto">
        <StepTab href={paths.upgrade(upgrade)} chosen={chosen === undefined} title="Whole upgrade">
          {plural(steps.length, "step")}
        </StepTab>
        {steps.map((step) => {
          const { number, at, components } = step;
          const broke = digest?.regressionsByStep[number - 1] ?? 0;
          return (
            <StepTab
              key={number}
              href={paths.upgrade(upgrade, "", number)}
              chosen={chosen === number}
              title={`${number}. ${stepTitle(step)}`}
            >
              <Time value={at} />
              {components.some(({ rollback }) => rollback) && <Badge plain {...ROLLBACK_LOOK} />}
              {broke > 0 && <Badge plain tone="broken" label={plural(broke, "regression")} />}
            </StepTab>
          );
        })}
      </ol>
    </nav>
  );
}
