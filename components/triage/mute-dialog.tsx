import { Bell, BellOff } from "lucide-react";
import { useState, type ReactNode } from "react";
import { clusterRoute, send } from "@/components/api/client";
import { useWrite } from "@/components/api/write";
import { Choice } from "@/components/ui/choice";
import { DeclaredBadge } from "@/components/ui/declared";
import { Dialog } from "@/components/ui/dialog";
import { Form, TextField } from "@/components/ui/field";
import { Time } from "@/components/ui/time";
import { Submit } from "@/components/ui/write-button";
import type { ReportSource } from "@/lib/contracts/links";
import type { Mute } from "@/lib/contracts/triage";
import { capitalise } from "@/lib/core/text";
import { describeScope } from "@/lib/core/report/triage";
import type { Finding } from "@/lib/core/finding/model";
import type { MuteScope } from "@/lib/core/report/triage";
import { useExpiry } from "./expiry";
import { MuteReach } from "./mute-reach";

interface Props {
  cluster: string;
  source: ReportSource;
  finding: Finding;
  /** The active mutes that cover the finding. */
  mutes: Mute[];
  close: (outcome?: string) => void;
}

export function unmute(cluster: string, { id }: Mute): Promise<unknown> {
  return send(clusterRoute(cluster, `/mutes/${encodeURIComponent(id)}`), { method: "DELETE" });
}

export function MuteSentence({ mute: { scope, expiresAt, reason } }: { mute: Mute }): ReactNode {
  return (
    <>
      Muted for {describeScope(scope)}: “{reason}”.{" "}
      {expiresAt ? (
        <>
          It expires <Time value={expiresAt} />.
        </>
      ) : (
        "It does not expire."
      )}
    </>
  );
}

function MuteForm({ cluster, source, finding, close }: Props): ReactNode {
  const { rule, subject } = finding;
  const { namespace } = subject;
  const scopes: MuteScope[] = [
    { type: "subject", subject },
    ...(namespace === null ? [] : [{ type: "namespace" as const, namespace }]),
    { type: "cluster" },
  ];
  const [chosen, choose] = useState("subject");
  const [reason, setReason] = useState("");
  const [expiresIn, expiryField] = useExpiry("7d");
  const scope = scopes.find(({ type }) => type === chosen) ?? { type: "subject", subject };
  const mute = useWrite(async () => {
    await send(clusterRoute(cluster, "/mutes"), {
      method: "POST",
      body: { rule, scope, reason, expiresIn },
    });
    close("Muted. It no longer counts in the verdict.");
  });
  return (
    <Form onSubmit={() => mute.mutate()}>
      <TextField label="Reason" required maxLength={500} value={reason} onChange={setReason} />
      <Choice
        stacked
        label="Mute it for"
        options={scopes.map((scope) => [scope.type, capitalise(describeScope(scope))])}
        value={chosen}
        onChange={choose}
      />
      <MuteReach cluster={cluster} source={source} finding={finding} scope={scope} />
      {expiryField}
      <Submit write={mute} icon={BellOff}>
        Mute
      </Submit>
    </Form>
  );
}

function UnmuteForm({ cluster, mutes, close }: Props): ReactNode {
  const remove = useWrite(async () => {
    for (const mute of mutes) await unmute(cluster, mute);
    close("Unmuted.");
  });
  return (
    <Form onSubmit={() => remove.mutate()}>
      {mutes.map((mute) => (
        <p key={mute.id} className="wrap-anywhere">
          <MuteSentence mute={mute} /> {mute.declared && <DeclaredBadge />}
        </p>
      ))}
      <Submit write={remove} icon={Bell} disabled={mutes.some(({ declared }) => declared)}>
        Unmute
      </Submit>
    </Form>
  );
}

export function MuteDialog(props: Props): ReactNode {
  const muted = props.mutes.length > 0;
  return (
    <Dialog
      title={`${muted ? "Unmute" : "Mute"} ${props.finding.rule}`}
      description={
        muted
          ? "Every finding that is muted in this way counts again."
          : `Its findings in ${props.cluster}, and their symptoms, are collapsed and no longer count in verdicts. Other clusters are still warned of them.`
      }
      open
      onOpenChange={() => props.close()}
    >
      {muted ? <UnmuteForm {...props} /> : <MuteForm {...props} />}
    </Dialog>
  );
}
