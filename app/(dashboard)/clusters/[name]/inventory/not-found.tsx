import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound(): ReactNode {
  return (
    <EmptyState framed kind="nothing-matches" title="This cluster has no such snapshot or object">
      The link may be mistyped, or retention may have deleted its snapshot.
    </EmptyState>
  );
}
