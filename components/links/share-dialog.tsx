import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { request } from "@/components/api/client";
import { paths } from "@/components/paths";
import { useExpiry } from "@/components/triage/expiry";
import { copyText } from "@/components/ui/copy";
import { Dialog } from "@/components/ui/dialog";
import { Form, TextField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Submit } from "@/components/ui/write-button";
import { createdLinkSchema, DEFAULT_SHARE_EXPIRY, type ReportSource } from "@/lib/contracts/links";
import type { Finding } from "@/lib/core/finding/model";

interface Props {
  cluster: string;
  source: ReportSource;
  finding: Finding | undefined;
  close: () => void;
}

interface ShareFormProps {
  route: string;
  /** What to share. */
  body: object;
  /** Shown under the new link, to say where it can be revoked. */
  children: ReactNode;
}

export function ShareForm({ route, body: what, children }: ShareFormProps): ReactNode {
  const [expiresIn, expiryField] = useExpiry(DEFAULT_SHARE_EXPIRY);
  const client = useQueryClient();
  const share = useMutation({
    async mutationFn() {
      const body = { ...what, expiresIn: expiresIn ?? "never" };
      const { url } = await request(createdLinkSchema, route, { method: "POST", body });
      void client.invalidateQueries({ queryKey: ["links"] });
      return { url, copied: await copyText(url) };
    },
  });
  return share.data ? (
    <>
      <TextField
        label="Share link"
        hint={`${share.data.copied ? "Copied" : "Copy it now"}. It cannot be shown again.`}
        value={share.data.url}
        readOnly
        autoFocus
        onFocus={(event) => event.target.select()}
      />
      <p>{children}</p>
    </>
  ) : (
    <Form onSubmit={() => share.mutate()}>
      {expiryField}
      <Submit write={share} icon={Share2}>
        Make the link
      </Submit>
    </Form>
  );
}

export function ShareDialog({ cluster, source, finding, close }: Props): ReactNode {
  const shown = finding
    ? `“${finding.title}”, with its causes and symptoms`
    : "this whole report, with the diffs of every namespace and the state of the CRDs, Services and webhooks in it";
  return (
    <Dialog
      title={finding ? "Share this finding" : "Share this report"}
      description={`Anyone with the link can read ${shown}, as it is now. They see no values of ConfigMaps, variables or arguments, no comments, and nothing else of the fleet.`}
      open
      onOpenChange={() => close()}
    >
      <ShareForm route="/shares" body={{ ...source, finding: finding?.id }}>
        To revoke it, see <Link href={paths.cluster(cluster, "links")}>the links of {cluster}</Link>
        .
      </ShareForm>
    </Dialog>
  );
}
