"use client";

import {
  Bell,
  BellOff,
  CalendarCheck,
  CalendarX,
  ClipboardCopy,
  Eye,
  EyeOff,
  MessageSquare,
  Scale,
  Share2,
} from "lucide-react";
import { useState, type ReactNode } from "react";
import { useCan } from "@/components/access/caller";
import { send } from "@/components/api/client";
import { findingRoute, useClusterTriage } from "@/components/api/triage";
import { useWrite } from "@/components/api/write";
import { makePermalink } from "@/components/links/permalink";
import { ShareDialog } from "@/components/links/share-dialog";
import { ticketOf } from "@/components/report/select";
import type { MenuItem } from "@/components/ui/menu";
import { useShortcut } from "@/components/ui/shortcuts";
import { useToast } from "@/components/ui/toast";
import type { ReportSource } from "@/lib/contracts/links";
import type { MarkType } from "@/lib/contracts/triage";
import { uniqueSorted } from "@/lib/core/collections";
import { isExcused } from "@/lib/core/finding/attribution";
import type { Finding } from "@/lib/core/finding/model";
import type { SlicedReport } from "@/lib/core/report/slice";
import { silencedBy } from "@/lib/core/report/triage";
import { describeRef } from "@/lib/core/snapshot/refs";
import { listOf } from "@/lib/core/text";
import { CommentDialog } from "./comments";
import { TriageContext, triageOf, type FindingAction } from "./context";
import { KEYS, PERMALINK_KEY, selectedFinding, TriageKeys } from "./keys";
import { MuteDialog } from "./mute-dialog";

export interface TriageTarget {
  cluster: string;
  /** How the server finds this report again, to store or export it. */
  source: ReportSource;
}

type OpenDialog =
  { type: "comment" | "mute"; finding: Finding } | { type: "share"; finding?: Finding };

const OUTCOMES: Record<MarkType, { set: string; cleared: string }> = {
  acknowledged: { set: "Acknowledged.", cleared: "No longer acknowledged." },
  expected: {
    set: "Marked as expected. It no longer counts in the verdict.",
    cleared: "No longer expected.",
  },
  counted: { set: "It counts against the upgrade.", cleared: "It is set aside again." },
};

/** Provides triage, links and exports, with their keyboard shortcuts, to the report views inside it. */
export function TriageScope({
  cluster,
  source,
  report,
  finding: pageFinding,
  children,
}: TriageTarget & { report: SlicedReport; finding?: Finding; children: ReactNode }): ReactNode {
  const { data: triage } = useClusterTriage(cluster);
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const toast = useToast();
  const mayOperate = useCan("operate");
  const write = useWrite((call: () => Promise<unknown>) => call());

  function toggle(finding: Finding, type: MarkType): void {
    const route = findingRoute(cluster, finding.id, `/marks/${type}`);
    const marked = triageOf(finding, triage)[type];
    const others = (
      type === "expected" ? silencedBy({ expected: finding.id }, report.findings) : []
    )
      .filter(({ id }) => id !== finding.id)
      .map(({ subject }) => describeRef(subject));
    const reach =
      others.length > 0 ? ` Nor do its symptoms on ${listOf(uniqueSorted(others), 5)}.` : "";
    write.mutate(
      () =>
        send(
          route,
          marked ? { method: "DELETE" } : { method: "PUT", body: { title: finding.title } },
        ),
      {
        onSuccess: () => toast.tell(marked ? OUTCOMES[type].cleared : OUTCOMES[type].set + reach),
        onError: toast.fail,
      },
    );
  }

  function actionsOn(finding: Finding): Partial<Record<FindingAction, MenuItem>> {
    const { acknowledged, expected, counted, mutes } = triageOf(finding, triage);
    const { count, ...actions }: Record<FindingAction, MenuItem> = {
      acknowledge: {
        key: KEYS.acknowledge.key,
        ...(acknowledged
          ? { label: "Unacknowledge", icon: EyeOff }
          : { label: "Acknowledge", icon: Eye }),
        run: () => toggle(finding, "acknowledged"),
      },
      comment: {
        key: KEYS.comment.key,
        label: "Comment",
        icon: MessageSquare,
        run: () => setDialog({ type: "comment", finding }),
      },
      count: {
        key: KEYS.count.key,
        label: counted ? "Set aside again" : "Count against the upgrade",
        icon: Scale,
        run: () => toggle(finding, "counted"),
      },
      expect: {
        key: KEYS.expect.key,
        ...(expected
          ? { label: "Not expected", icon: CalendarX }
          : { label: "Mark as expected", icon: CalendarCheck }),
        run: () => toggle(finding, "expected"),
      },
      mute: {
        key: KEYS.mute.key,
        ...(mutes.length > 0 ? { label: "Unmute", icon: Bell } : { label: "Mute", icon: BellOff }),
        run: () => setDialog({ type: "mute", finding }),
      },
      ticket: {
        key: KEYS.ticket.key,
        label: "Copy as Markdown",
        icon: ClipboardCopy,
        run: () => void toast.copy("the finding as Markdown", ticketOf(finding, report)),
      },
      share: {
        key: KEYS.share.key,
        label: "Share",
        icon: Share2,
        run: () => setDialog({ type: "share", finding }),
      },
    };
    if (!mayOperate) return { ticket: actions.ticket };
    return isExcused(finding.attribution?.outcome) ? { count, ...actions } : actions;
  }

  const sharePage = (): void => setDialog({ type: "share", finding: pageFinding });
  const copyPermalink = (): void =>
    void (mayOperate
      ? makePermalink(source).then((url) => toast.copy("a permanent link", url), toast.fail)
      : toast.copy("this page's address", location.href));
  useShortcut({ ...PERMALINK_KEY, run: copyPermalink });

  function onKey(action: FindingAction): void {
    const id = selectedFinding();
    const finding = report.findings.find((each) => each.id === id) ?? pageFinding;
    if (!mayOperate && action !== "ticket") toast.tell("This needs the operator role.", "neutral");
    else if (finding) actionsOn(finding)[action]?.run();
    else if (action === "share") sharePage();
    else toast.tell("Select a finding first, with j and k.", "neutral");
  }

  function close(outcome?: string): void {
    setDialog(null);
    if (outcome) toast.tell(outcome);
  }

  return (
    <TriageContext
      value={{ cluster, source, triage, pageFinding, actionsOn, sharePage, copyPermalink }}
    >
      <TriageKeys onKey={onKey} />
      {children}
      {dialog?.type === "comment" && (
        <CommentDialog cluster={cluster} finding={dialog.finding} close={close} />
      )}
      {dialog?.type === "mute" && (
        <MuteDialog
          source={source}
          cluster={cluster}
          finding={dialog.finding}
          mutes={triageOf(dialog.finding, triage).mutes}
          close={close}
        />
      )}
      {dialog?.type === "share" && (
        <ShareDialog cluster={cluster} source={source} finding={dialog.finding} close={close} />
      )}
      {toast.outlet}
    </TriageContext>
  );
}
