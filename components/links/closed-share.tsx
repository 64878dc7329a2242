import type { ReactNode } from "react";
import { PageFailure } from "@/components/shell/page-failure";

/** Why a share shows nothing. It has no links, and reveals nothing of what was shared. */
export function ClosedShare({ why }: { why: string }): ReactNode {
  return (
    <PageFailure heading={why} title="There is nothing to show" action={false}>
      Ask whoever sent you the link for a new one.
    </PageFailure>
  );
}
