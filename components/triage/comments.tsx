import { useQuery } from "@tanstack/react-query";
import { MessageSquare } from "lucide-react";
import { useState, type ReactNode } from "react";
import { routeQuery, send } from "@/components/api/client";
import { findingRoute, TRIAGE_REFRESH_MS } from "@/components/api/triage";
import { useWrite } from "@/components/api/write";
import { Dialog } from "@/components/ui/dialog";
import { Form, TextArea } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Submit } from "@/components/ui/write-button";
import { commentPageSchema } from "@/lib/contracts/triage";
import type { Finding } from "@/lib/core/finding/model";
import { Byline } from "./byline";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { useTriage } from "./context";

interface Props {
  cluster: string;
  finding: Finding;
}

function CommentList({ cluster, finding }: Props): ReactNode {
  const { data, error } = useQuery({
    ...routeQuery(commentPageSchema, findingRoute(cluster, finding.id, "/comments?limit=1000")),
    refetchInterval: TRIAGE_REFRESH_MS,
  });
  if (!data) return error ? <ErrorNotice error={error} /> : <p className="text-muted">Loading…</p>;
  if (data.items.length === 0) return <p className="text-muted">No comment yet.</p>;
  return (
    <ul className="space-y-3">
      {data.items.toReversed().map((comment) => (
        <li key={comment.id} className="flex items-start gap-3 border-l-2 pl-3">
          <div className="min-w-0 flex-1">
            <p className="text-xs text-muted">
              <Byline of={comment} />
            </p>
            <p className="wrap-anywhere whitespace-pre-wrap">{comment.text}</p>
          </div>
          <ConfirmButton
            label="Delete"
            title="Delete this comment?"
            description="It is gone for everybody, and from later exports."
            route={findingRoute(cluster, finding.id, `/comments/${comment.id}`)}
          />
        </li>
      ))}
    </ul>
  );
}

/** Text that outlives its dialog, a reload and a new sign-in, for as long as the tab is open. */
function useDraft(key: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => sessionStorage.getItem(key) ?? "");
  const keep = (typed: string): void => {
    setText(typed);
    if (typed) sessionStorage.setItem(key, typed);
    else sessionStorage.removeItem(key);
  };
  return [text, keep];
}

export function CommentDialog({
  close,
  ...props
}: Props & { close: (outcome?: string) => void }): ReactNode {
  const { cluster, finding } = props;
  const [text, setText] = useDraft(`comment ${cluster} ${finding.id}`);
  const add = useWrite(async () => {
    await send(findingRoute(cluster, finding.id, "/comments"), { method: "POST", body: { text } });
    setText("");
    close("Added the comment.");
  });
  return (
    <Dialog title="Comment" description={finding.title} open onOpenChange={() => close()}>
      <Form onSubmit={() => add.isPending || add.mutate()}>
        <TextArea
          label="Your comment"
          hint="Plain text. Ctrl+Enter adds it."
          required
          rows={4}
          value={text}
          onChange={setText}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
            if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
          }}
        />
        <Submit write={add} icon={MessageSquare}>
          Add the comment
        </Submit>
      </Form>
      <CommentList {...props} />
    </Dialog>
  );
}

export function CommentsPanel({ finding }: { finding: Finding }): ReactNode {
  const controls = useTriage();
  const count = controls?.triage?.commentCounts[finding.id];
  if (!controls || !count) return null;
  return (
    <Panel title="Comments" count={count}>
      <CommentList cluster={controls.cluster} finding={finding} />
    </Panel>
  );
}
