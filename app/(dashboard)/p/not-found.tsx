import type { ReactNode } from "react";
import { PageFailure } from "@/components/shell/page-failure";

export default function NotFound(): ReactNode {
  return (
    <PageFailure heading="Link not found" title="There is no such permanent link">
      The link may be incomplete, or somebody deleted it or its cluster.
    </PageFailure>
  );
}
