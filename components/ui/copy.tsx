"use client";

import { Check, Copy, X } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";

/** Gives false where the browser refuses. On plain HTTP it has no clipboard at all. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

const OUTCOMES = {
  idle: { icon: Copy, className: "size-3.5", message: "" },
  copied: { icon: Check, className: "size-3.5 text-healthy", message: "Copied" },
  failed: { icon: X, className: "size-3.5 text-broken", message: "The browser refused to copy" },
};

/** `what` completes its name: "Copy the command". */
export function CopyButton({ text, what }: { text: string; what: string }): ReactNode {
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>("idle");
  useEffect(() => {
    if (outcome === "idle") return;
    const timer = setTimeout(() => setOutcome("idle"), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  const { icon: Icon, className, message } = OUTCOMES[outcome];
  return (
    <button
      type="button"
      aria-label={`Copy ${what}`}
      title={message || `Copy ${what}`}
      onClick={async () => setOutcome((await copyText(text)) ? "copied" : "failed")}
      className="relative -my-0.5 inline-grid size-6 shrink-0 place-items-center rounded align-top text-muted hover:bg-line hover:text-ink"
    >
      <Icon aria-hidden className={className} />
      <span aria-live="polite" className="sr-only">
        {message}
      </span>
    </button>
  );
}

/** A name or an id, in monospace with a copy button. */
export function Identifier({ text }: { text: string }): ReactNode {
  return (
    <span className="inline-flex max-w-full gap-0.5">
      <span className="font-mono text-xs leading-5 wrap-anywhere">{text}</span>
      <CopyButton text={text} what={text} />
    </span>
  );
}

export function CommandLine({
  command,
  what = "the command",
}: {
  command: string;
  what?: string;
}): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-sunken py-1.5 pr-1.5 pl-3 text-left text-ink">
      <pre className="min-w-0 flex-1 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
        {command}
      </pre>
      <CopyButton text={command} what={what} />
    </div>
  );
}
