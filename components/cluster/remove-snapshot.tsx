import { useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { send } from "@/components/api/client";
import { useClusterMutation } from "@/components/api/clusters";
import { DialogButton } from "@/components/ui/dialog-button";
import { absoluteTime } from "@/components/ui/time-text";
import { WriteButton } from "@/components/ui/write-button";
import type { ListedSnapshot } from "@/lib/contracts/snapshots";

export function RemoveSnapshot({ snapshot }: { snapshot: ListedSnapshot }): ReactNode {
  const client = useQueryClient();
  const remove = useClusterMutation(snapshot.cluster, async () => {
    await send(`/snapshots/${encodeURIComponent(snapshot.id)}`, { method: "DELETE" });
    // The open incidents of the snapshots after it may have changed.
    client.removeQueries({ queryKey: ["compare"] });
  });
  const time = absoluteTime(snapshot.capturedAt);
  return (
    <DialogButton
      label="Remove"
      icon={Trash2}
      aria-label={`Remove the snapshot of ${time}`}
      title={`Remove the snapshot of ${time}?`}
      description="History and upgrade windows are recalculated without it. A window that only this snapshot opened is deleted too, with its name and note. This cannot be undone."
    >
      <WriteButton write={remove} variant="danger" onClick={() => remove.mutate()}>
        Remove permanently
      </WriteButton>
    </DialogButton>
  );
}
