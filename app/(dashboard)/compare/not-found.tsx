import type { ReactNode } from "react";
import { paths } from "@/components/paths";
import { PageFailure } from "@/components/shell/page-failure";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  return (
    <PageFailure
      heading="Comparison not found"
      title="This link does not name two stored snapshots"
      action={<ButtonLink href={paths.chooseSnapshots}>Choose two snapshots</ButtonLink>}
    >
      The link may be incomplete, or a snapshot was deleted by retention or by a user.
    </PageFailure>
  );
}
