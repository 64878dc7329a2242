import type { ComponentProps, ReactNode } from "react";
import { useCan } from "@/components/access/caller";
import { send } from "@/components/api/client";
import { useWrite } from "@/components/api/write";
import { DialogButton } from "./dialog-button";
import { WriteButton } from "./write-button";

interface ConfirmButtonProps extends Omit<ComponentProps<typeof DialogButton>, "children"> {
  /** The API route that is sent a DELETE. */
  route: string;
}

/** A button that asks before it deletes something. */
export function ConfirmButton({ route, ...dialog }: ConfirmButtonProps): ReactNode {
  const remove = useWrite((close: () => void) => send(route, { method: "DELETE" }).then(close));
  if (!useCan("operate")) return null;
  return (
    <DialogButton {...dialog}>
      {(close) => (
        <WriteButton write={remove} variant="danger" onClick={() => remove.mutate(close)}>
          {dialog.label} permanently
        </WriteButton>
      )}
    </DialogButton>
  );
}
