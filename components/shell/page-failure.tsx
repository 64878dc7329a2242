import type { ComponentProps, ReactNode } from "react";
import { paths } from "@/components/paths";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";

/** A whole page that says why it has nothing to show. */
export function PageFailure({
  heading,
  kind = "nothing-matches",
  action,
  ...state
}: { heading: string; title: string } & Partial<ComponentProps<typeof EmptyState>>): ReactNode {
  return (
    <>
      <PageHeader title={heading} />
      <EmptyState
        framed
        kind={kind}
        {...state}
        action={action ?? <ButtonLink href={paths.fleet}>Go to the fleet</ButtonLink>}
      />
    </>
  );
}
