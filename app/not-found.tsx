import type { ReactNode } from "react";
import { paths } from "@/components/paths";
import { PageFailure } from "@/components/shell/page-failure";
import { Shell } from "@/components/shell/shell";

export default function NotFound(): ReactNode {
  return (
    <Shell home={paths.fleet}>
      <PageFailure heading="Not found" title="There is no page at this address" />
    </Shell>
  );
}
