import clsx from "clsx";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { ToneIcon, TONES, type Look } from "@/components/ui/tone";
import { useReport } from "./context";
import { VERDICT_LOOKS } from "./looks";

/** A healthy verdict on old data says nothing about the present, so it is not green. */
export function VerdictBanner({ isOld }: { isOld?: boolean }): ReactNode {
  const { verdict, summary, doubts } = useReport().report;
  const look = VERDICT_LOOKS[verdict];
  const tone = isOld && verdict === "healthy" ? "neutral" : look.tone;
  return <Banner {...look} tone={tone} summary={summary} doubts={doubts} />;
}

export function Banner({
  tone,
  label,
  summary,
  doubts = [],
  children,
}: Look & { summary: string; doubts?: string[]; children?: ReactNode }): ReactNode {
  const unsaid = doubts.filter((doubt) => !summary.toLowerCase().includes(doubt.toLowerCase()));
  return (
    <section
      aria-label="Verdict"
      className={clsx("flex gap-3 rounded-lg border p-4", TONES[tone].soft, TONES[tone].border)}
    >
      <ToneIcon tone={tone} className="size-6" />
      <div className="min-w-0 wrap-anywhere">
        <h2 className={clsx("text-lg leading-6 font-semibold", TONES[tone].text)}>{label}</h2>
        <p className="mt-0.5 text-base">{summary}</p>
        {unsaid.length > 0 && (
          <ul className="mt-2 list-disc pl-4 text-muted">
            {unsaid.map((doubt) => (
              <li key={doubt} className="first-letter:uppercase">
                {doubt}
              </li>
            ))}
          </ul>
        )}
        {children}
      </div>
    </section>
  );
}

/** Reasons to read the report with care: odd input, and rules that could not run. */
export function ReportCaveats(): ReactNode {
  const { notes, ruleErrors } = useReport().report;
  return (
    <>
      {notes.map((note) => (
        <Notice key={note} tone="warning" title={note} />
      ))}
      {ruleErrors.map(({ rule, message }, index) => (
        <Notice
          key={index}
          tone="warning"
          title={`The rule ${rule} failed, so its findings are missing.`}
        >
          <p className="font-mono text-xs">{message}</p>
        </Notice>
      ))}
    </>
  );
}
