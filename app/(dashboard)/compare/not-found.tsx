import type { ReactNode } from "react";
import { PageFailure } from "@/components/shell/page-failure";

export default function NotFound(): ReactNode {
  return (
    <PageFailure
      heading="Comparison not found"
      title="This link does not name two stored snapshots"
    >
      The link may be incomplete, or a snapshot was deleted by retention or by a user. Choose two
      under a cluster's Manage tab.
    </PageFailure>
  );
}
