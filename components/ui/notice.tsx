import clsx from "clsx";
import type { ReactNode } from "react";
import { SESSION_ENDED } from "@/components/api/client";
import { paths } from "@/components/paths";
import { ToneIcon, TONES, type Look } from "./tone";

interface NoticeProps extends Omit<Look, "label"> {
  title: ReactNode;
  role?: "alert" | "status";
  children?: ReactNode;
}

export function Notice({ tone, icon, title, role, children }: NoticeProps): ReactNode {
  return (
    <div
      role={role}
      className={clsx(
        "flex gap-2.5 rounded-lg border px-3 py-2.5",
        TONES[tone].soft,
        TONES[tone].border,
      )}
    >
      <ToneIcon tone={tone} icon={icon} className="mt-0.5 size-4" />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
        <p className="font-medium">{title}</p>
        {children}
      </div>
    </div>
  );
}

function SignInAgain({ error }: { error: Error }): ReactNode {
  return (
    error.message === SESSION_ENDED && (
      <p>
        <a className="link" href={paths.signIn()} target="_blank">
          Sign in again in a new tab
        </a>
        , then come back. What you typed here stays.
      </p>
    )
  );
}

/** The failure of a mutation, if it has one. */
export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <Notice tone="broken" role="alert" title={error.message}>
        <SignInAgain error={error} />
      </Notice>
    )
  );
}

/** While this notice shows, the stylesheet turns everything that is green on the page grey. */
export function RefreshFailure({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <Notice tone="warning" role="alert" title="This page is no longer being refreshed.">
        <p data-outdated>{error.message}</p>
        <SignInAgain error={error} />
      </Notice>
    )
  );
}
