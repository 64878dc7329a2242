import { Lock, Pencil, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { IfAllowed } from "@/components/access/caller";
import { clusterRoute, request } from "@/components/api/client";
import { useEdit, type Edit } from "@/components/api/edit";
import { useUpgradePatch } from "@/components/api/upgrades";
import { useWrite } from "@/components/api/write";
import { paths } from "@/components/paths";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { bindFields, Form, TextArea, TextField } from "@/components/ui/field";
import { useOpen } from "@/components/ui/fold";
import { Submit, WriteButton } from "@/components/ui/write-button";
import { upgradeSchema, type NewUpgrade, type Upgrade } from "@/lib/contracts/upgrades";
import { BaselineField } from "./baseline-field";

type Fields = Record<"name" | "note" | "baseline", string>;

interface FormProps {
  cluster: string;
  baselineCluster?: string | null;
  defaultBaseline: string;
  action: string;
  form: Omit<Edit<Fields>, "isSaved">;
}

function WindowForm({
  cluster,
  baselineCluster,
  defaultBaseline,
  action,
  form,
}: FormProps): ReactNode {
  const field = bindFields(form.texts, form.set);
  return (
    <Form onSubmit={form.submit}>
      <TextField label="Name" maxLength={120} {...field("name")} />
      <TextArea label="Note" rows={4} {...field("note")} />
      <BaselineField
        cluster={cluster}
        baselineCluster={baselineCluster ?? cluster}
        {...field("baseline")}
        defaultLabel={defaultBaseline}
      />
      <Submit write={form}>{action}</Submit>
    </Form>
  );
}

function OpenForm({
  cluster,
  close,
}: {
  cluster: string;
  close: () => Promise<unknown>;
}): ReactNode {
  const [texts, setTexts] = useState({ name: "", note: "", baseline: "" });
  const { mutate, isPending, error } = useWrite((body: NewUpgrade) =>
    request(upgradeSchema, clusterRoute(cluster, "/upgrades"), { method: "POST", body }),
  );
  const router = useRouter();
  const submit = (): void =>
    mutate(
      { ...texts, baseline: texts.baseline || undefined },
      // The dialog leaves the URL first, or Back would open it again.
      { onSuccess: (upgrade) => void close().then(() => router.push(paths.upgrade(upgrade))) },
    );
  return (
    <WindowForm
      cluster={cluster}
      defaultBaseline={`The newest snapshot of ${cluster}`}
      action="Open"
      form={{
        texts,
        set: (changed) => setTexts({ ...texts, ...changed }),
        submit,
        isPending,
        error,
      }}
    />
  );
}

function EditForm({ upgrade, close }: { upgrade: Upgrade; close: () => void }): ReactNode {
  const { cluster, name, note, before, baselineCluster } = upgrade;
  const baseline = baselineCluster ? before : null;
  const form = useEdit({
    stored: { name, note, baseline },
    shown: { name: name ?? "", note: note ?? "", baseline: baseline ?? "" },
    parse: (texts) => ({
      name: texts.name.trim() || null,
      note: texts.note || null,
      baseline: texts.baseline || null,
    }),
    save: useUpgradePatch(upgrade).mutateAsync,
    onSaved: close,
  });
  return (
    <WindowForm
      cluster={cluster}
      baselineCluster={baselineCluster}
      defaultBaseline="The last snapshot before the window opened"
      action="Save"
      form={form}
    />
  );
}

/** A cluster has one window at a time, so it cannot be opened while another is `running`. */
export function OpenUpgrade({
  cluster,
  running,
}: {
  cluster: string;
  running: boolean;
}): ReactNode {
  const [open, toggle, close] = useOpen("new-window");
  return (
    <IfAllowed to="gate">
      <Button icon={Play} disabled={running} onClick={toggle}>
        Open a window
      </Button>
      <Dialog
        title="Open a window"
        description="Every incident from the baseline on counts, even one that an application's own release causes."
        open={open}
        onOpenChange={toggle}
      >
        <OpenForm cluster={cluster} close={close} />
      </Dialog>
    </IfAllowed>
  );
}

export function EditUpgrade({ upgrade }: { upgrade: Upgrade }): ReactNode {
  const [open, toggle, close] = useOpen("edit");
  return (
    <IfAllowed to="gate">
      <Button icon={Pencil} onClick={toggle}>
        Edit
      </Button>
      <Dialog
        title="Edit this upgrade"
        description="With another baseline, the whole window is evaluated again."
        open={open}
        onOpenChange={toggle}
      >
        <EditForm upgrade={upgrade} close={() => void close()} />
      </Dialog>
    </IfAllowed>
  );
}

export function CloseUpgrade({ upgrade }: { upgrade: Upgrade }): ReactNode {
  const patch = useUpgradePatch(upgrade);
  if (upgrade.state === "closed") return null;
  return (
    <IfAllowed to="gate">
      <DialogButton
        label="Close window"
        icon={Lock}
        title="Close this window?"
        description="Damage that shows later will not count against this upgrade. A closed window cannot be reopened."
      >
        <WriteButton
          write={patch}
          variant="primary"
          onClick={() => patch.mutate({ state: "closed" })}
        >
          Close it now
        </WriteButton>
      </DialogButton>
    </IfAllowed>
  );
}
