import type { ReactNode } from "react";
import { PageFailure } from "@/components/shell/page-failure";

export default function NotFound(): ReactNode {
  return (
    <PageFailure heading="Link not found" title="There is no such permanent link">
      The link may be incomplete, or it or its cluster was deleted.
    </PageFailure>
  );
}
