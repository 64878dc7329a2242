import type { ReactNode } from "react";
import { PageFailure } from "@/components/shell/page-failure";

export default function NotFound(): ReactNode {
  return (
    <PageFailure heading="Upgrade not found" title="There is no such upgrade or step">
      The link may be incomplete, or its cluster was deleted.
    </PageFailure>
  );
}
