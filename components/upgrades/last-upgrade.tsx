import type { ReactNode } from "react";
import { paths } from "@/components/paths";
import { Link } from "@/components/ui/link";
import { Age } from "@/components/ui/time";
import type { Upgrade } from "@/lib/contracts/upgrades";
import { UpgradeBadges } from "./badges";

/** An upgrade in a few lines: what it was, its verdict, and the root cause of its worst incident. */
export function LastUpgrade({ upgrade, isOld }: { upgrade: Upgrade; isOld: boolean }): ReactNode {
  const { title, openedAt, rootCause, outage } = upgrade;

  return (
    <div className="space-y-0.5 wrap-anywhere">
      <Link href={paths.upgrade(upgrade)}>{title}</Link>
      <div className="flex flex-wrap gap-x-2.5">
        <UpgradeBadges upgrade={upgrade} isOld={isOld} />
        <span className="text-xs leading-5 text-muted">
          <Age time={openedAt} />
        </span>
      </div>
      {outage && <p className="text-xs text-muted">{outage}</p>}
      {rootCause && (
        <Link
          href={paths.upgrade(upgrade, `/findings/${rootCause.id}`)}
          className="line-clamp-2 text-xs text-muted no-underline hover:underline"
        >
          {rootCause.title}
        </Link>
      )}
    </div>
  );
}
