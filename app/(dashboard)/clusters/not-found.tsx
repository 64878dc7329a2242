import type { ReactNode } from "react";
import { PageFailure } from "@/components/shell/page-failure";

export default function NotFound(): ReactNode {
  return (
    <PageFailure heading="Cluster not found" title="No cluster has this name">
      It may have been deleted.
    </PageFailure>
  );
}
