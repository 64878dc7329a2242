"use client";

import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, type ReactNode } from "react";
import { PageFailure } from "@/components/shell/page-failure";
import { Button } from "@/components/ui/button";
import { problemSchema } from "@/lib/contracts/common";

const ASK_EVERY_MS = 3000;

/** Next.js hides a server error's message from the browser, so ask whether the database is the cause. */
async function findOutage(): Promise<string | null> {
  const response = await fetch("/readyz");
  return response.ok ? null : problemSchema.parse(await response.json()).detail;
}

export default function Failure({
  error,
  retry,
}: {
  error: Error & { digest?: string };
  retry: () => void;
}): ReactNode {
  const { data: outage } = useQuery({
    queryKey: ["outage"],
    queryFn: findOutage,
    refetchInterval: ({ state }) => (state.data ? ASK_EVERY_MS : false),
  });
  const wasOut = useRef(false);
  useEffect(() => {
    if (wasOut.current && !outage) retry();
    wasOut.current = Boolean(outage);
  }, [outage, retry]);

  const cause = error.digest
    ? `The server's log has the cause, under the digest ${error.digest}.`
    : error.message;
  return (
    <PageFailure
      heading="Something failed"
      kind="collection-failed"
      title="Shakedown could not show this page"
      action={<Button onClick={retry}>Try again</Button>}
    >
      {/* The page's own title may have failed with it. */}
      <title>Something failed · Shakedown</title>
      {outage ? `${outage} This page comes back when it does.` : cause}
    </PageFailure>
  );
}
