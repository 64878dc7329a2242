"use client";

import type { ReactNode } from "react";
import { PageFailure } from "@/components/shell/page-failure";

export default function ShareError(): ReactNode {
  return (
    <PageFailure
      heading="This share could not be loaded"
      kind="collection-failed"
      title="The server failed"
      action={false}
    >
      {/* The page's own title may have failed with it. */}
      <title>Share unavailable · Shakedown</title>
      The link is probably valid, so try again in a moment.
    </PageFailure>
  );
}
