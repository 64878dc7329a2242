import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { request } from "@/components/api/client";
import { useWrite } from "@/components/api/write";
import { useClusterChoices } from "@/components/fleet/cluster-choices";
import { CommandLine } from "@/components/ui/copy";
import { DialogButton } from "@/components/ui/dialog-button";
import { FilterSelect, Form, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { Submit } from "@/components/ui/write-button";
import {
  DEFAULT_TOKEN_LIFETIME,
  issuedTokenSchema,
  scopeSchema,
  type NewToken,
  type Scope,
} from "@/lib/contracts/access";
import { capitalise } from "@/lib/core/text";

const SCOPES: Record<Scope, { does: string; noCluster?: string }> = {
  read: { does: "Reads everything about every cluster, and the metrics." },
  upload: {
    does: "Uploads snapshots to one cluster, and cannot read them back.",
    noCluster: "Choose a cluster",
  },
  gate: { does: "Reads everything, polls, and opens upgrade windows.", noCluster: "Any cluster" },
  admin: { does: "Does everything an admin can, except create tokens." },
};

export function NewTokenButton(): ReactNode {
  return (
    <DialogButton
      label="New token"
      variant="primary"
      icon={Plus}
      title="New API token"
      description="Choose the narrowest scope that it needs."
    >
      <NewTokenForm />
    </DialogButton>
  );
}

/** The secret lives in this component's state, and so goes when the dialog closes. */
function NewTokenForm(): ReactNode {
  const { clusters, finder } = useClusterChoices();
  const [name, setName] = useState("");
  const [scope, setScope] = useState<Scope>("read");
  const [chosen, choose] = useState<string | null>(null);
  const [expiresIn, setExpiresIn] = useState(DEFAULT_TOKEN_LIFETIME);
  const create = useWrite((body: NewToken) =>
    request(issuedTokenSchema, "/tokens", { method: "POST", body }),
  );
  if (create.data) {
    return (
      <>
        <Notice tone="healthy" role="status" title="Copy it now: it is not shown again." />
        <CommandLine command={create.data.secret} what="the token" />
        <p className="text-muted">
          The command line reads it from <code>SHAKEDOWN_TOKEN</code>. Other clients send it as{" "}
          <code>Authorization: Bearer</code>.
        </p>
      </>
    );
  }

  const { does, noCluster } = SCOPES[scope];
  const cluster = (noCluster && chosen) || undefined;
  return (
    <Form onSubmit={() => create.mutate({ name, scope, cluster, expiresIn })}>
      <TextField
        label="Name"
        hint="The audit log shows it."
        required
        value={name}
        onChange={setName}
      />
      <div className="space-y-1">
        <p className="font-medium">Scope</p>
        <div className="flex flex-wrap gap-2">
          <Segmented
            label="Scope"
            options={scopeSchema.options.map((option) => [option, capitalise(option)] as const)}
            value={scope}
            onChange={setScope}
          />
          {noCluster && (
            <FilterSelect
              label="Cluster"
              any={noCluster}
              options={clusters.map(({ name }) => name)}
              value={chosen}
              onChange={choose}
            />
          )}
        </div>
        {noCluster && finder}
        <p className="text-xs text-muted">{does}</p>
      </div>
      <TextField
        label="Expires in"
        hint="Such as 12h or 90d, up to 366d."
        required
        value={expiresIn}
        onChange={setExpiresIn}
      />
      <Submit write={create}>Create token</Submit>
    </Form>
  );
}
