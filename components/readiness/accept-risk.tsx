import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useCan } from "@/components/access/caller";
import { send } from "@/components/api/client";
import { findingRoute } from "@/components/api/triage";
import { useWrite } from "@/components/api/write";
import { useCluster } from "@/components/cluster/context";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import type { Risk } from "@/lib/core/preflight/model";

/** Accepting a risk marks it as expected, so the Mutes tab shows who did it and when. */
export function AcceptRisk({ risk: { id, title, setAside } }: { risk: Risk }): ReactNode {
  const router = useRouter();
  const route = findingRoute(useCluster().name, id, "/marks/expected");
  const toggle = useWrite(async () => {
    await send(route, setAside ? { method: "DELETE" } : { method: "PUT", body: { title } });
    router.refresh();
  });
  if (!useCan("operate") || setAside === "muted") return null;
  return (
    <>
      <Button busy={toggle.isPending} onClick={() => toggle.mutate()}>
        {setAside ? "Withdraw acceptance" : "Accept the risk"}
      </Button>
      <ErrorNotice error={toggle.error} />
    </>
  );
}
