import { Pencil, Send, Trash2 } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { send } from "@/components/api/client";
import { useWrite } from "@/components/api/write";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Button } from "@/components/ui/button";
import { DeclaredBadge } from "@/components/ui/declared";
import { DialogButton } from "@/components/ui/dialog-button";
import { TextField } from "@/components/ui/field";
import { WriteButton } from "@/components/ui/write-button";
import type { AlertRoute, Destination } from "@/lib/contracts/alerts";
import { alertsRoute } from "./api";

export interface Lists {
  destinations: readonly Destination[];
  routes: readonly AlertRoute[];
  editable: boolean;
}

export function NameField(props: { value: string; onChange: (name: string) => void }): ReactNode {
  return (
    <TextField
      label="Name"
      required
      pattern="[a-z0-9]([a-z0-9\-]*[a-z0-9])?"
      maxLength={63}
      hint="Lower-case letters, digits and hyphens."
      {...props}
    />
  );
}

/** Posts to one of a destination's actions. The outcome shows in its row, and in the log. */
export function DestinationButton({
  destination,
  action,
  ...button
}: ComponentProps<typeof Button> & {
  destination: string;
  action: "tests" | "retries" | "resends";
}): ReactNode {
  const route = alertsRoute("destinations", destination, `/${action}`);
  const post = useWrite(() => send(route, { method: "POST" }));
  return <WriteButton write={post} onClick={() => post.mutate()} {...button} />;
}

interface RowActionsProps {
  type: "destination" | "route";
  row: { name: string; declared?: boolean };
  /** Where its test message goes. */
  destination: string;
  /** What the two dialogs say under their titles. */
  descriptions: { change: string; delete: string };
  form: (close: () => void) => ReactNode;
}

/** The cell that tests, changes and deletes a destination or a route. */
export function RowActions({
  type,
  row,
  destination,
  descriptions,
  form,
}: RowActionsProps): ReactNode {
  const what = `${type} ${row.name}`;
  return (
    <td className="sm:w-px">
      <div className="flex gap-2">
        <DestinationButton
          destination={destination}
          action="tests"
          icon={Send}
          aria-label={`Test ${what}`}
        >
          Test
        </DestinationButton>
        {row.declared ? (
          <DeclaredBadge />
        ) : (
          <>
            <DialogButton
              label="Change"
              icon={Pencil}
              aria-label={`Change ${what}`}
              title={`Change ${what}`}
              description={descriptions.change}
            >
              {form}
            </DialogButton>
            <ConfirmButton
              label="Delete"
              icon={Trash2}
              aria-label={`Delete ${what}`}
              title={`Delete ${what}`}
              description={descriptions.delete}
              route={alertsRoute(`${type}s`, row.name)}
            />
          </>
        )}
      </div>
    </td>
  );
}
