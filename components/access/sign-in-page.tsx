"use client";

import { useMutation } from "@tanstack/react-query";
import { LogIn } from "lucide-react";
import { useState, type ReactNode } from "react";
import { request, send } from "@/components/api/client";
import { Logo } from "@/components/shell/logo";
import { Button } from "@/components/ui/button";
import { Form, TextField } from "@/components/ui/field";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { PANEL } from "@/components/ui/panel";
import { providerUrlSchema } from "@/lib/contracts/access";

/** Anybody can write a link to this page, so the error code is never shown as text. */
function explain(code: string): string {
  if (code === "no_role")
    return "None of your groups has a role in Shakedown. Ask its admin for access.";
  if (code === "access_denied") return "The identity provider denied access.";
  if (code.includes("state"))
    return "That sign-in took too long, or began in another browser. Try again.";
  return "Signing in through the provider failed. Shakedown's log may say why.";
}

interface SignInPageProps {
  ways: { password: boolean; provider: boolean };
  /** The page of this server to open after signing in. */
  next: string;
  /** The code with which the last attempt came back. */
  failure: string | undefined;
}

export function SignInPage({ ways, next, failure }: SignInPageProps): ReactNode {
  return (
    <div className={`${PANEL} mx-auto max-w-sm space-y-4 p-6 sm:mt-16`}>
      <div className="flex flex-col items-center gap-3">
        <span className="rounded-2xl bg-hull p-2.5 text-on-hull">
          <Logo className="size-9" />
        </span>
        <h1 className="text-xl font-semibold tracking-tight">Sign in to Shakedown</h1>
      </div>
      {failure && <Notice tone="broken" role="alert" title={explain(failure)} />}
      {ways.provider && <ProviderButton next={next} />}
      {ways.provider && ways.password && (
        <p className="flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line">
          or
        </p>
      )}
      {ways.password && <PasswordForm next={next} alone={!ways.provider} />}
    </div>
  );
}

function ProviderButton({ next }: { next: string }): ReactNode {
  const leave = useMutation({
    mutationFn: () =>
      request(providerUrlSchema, "/sessions/oidc", { method: "POST", body: { next } }),
    onSuccess: ({ url }) => location.assign(url),
  });
  return (
    <div className="grid gap-3">
      <Button variant="primary" icon={LogIn} busy={leave.isPending} onClick={() => leave.mutate()}>
        Continue with single sign-on
      </Button>
      <ErrorNotice error={leave.error} />
    </div>
  );
}

function PasswordForm({ next, alone }: { next: string; alone: boolean }): ReactNode {
  const [password, setPassword] = useState("");
  const signIn = useMutation({
    mutationFn: () => send("/sessions", { method: "POST", body: { password } }),
    onSuccess: () => location.assign(next),
  });
  return (
    <Form onSubmit={() => signIn.mutate()}>
      {/* For password managers, which file a password under a name. */}
      <input hidden readOnly autoComplete="username" value="admin" />
      <TextField
        label="Local admin's password"
        type="password"
        autoComplete="current-password"
        required
        value={password}
        onChange={setPassword}
      />
      <ErrorNotice error={signIn.error} />
      <div className="grid">
        <Button type="submit" variant={alone ? "primary" : "secondary"} busy={signIn.isPending}>
          Sign in as admin
        </Button>
      </div>
    </Form>
  );
}
