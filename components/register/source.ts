import type { ConnectionSummary, Credentials } from "@/lib/contracts/connections";

export type Source = ConnectionSummary["type"];

/** What the user has entered for each way to connect. */
export interface SourceForm {
  /** Chosen from the server's own kubeconfig. */
  contexts: string[];
  kubeconfig: string;
  /** A context of `kubeconfig`. */
  context: string;
}

export const EMPTY_FORM: SourceForm = { contexts: [], kubeconfig: "", context: "" };

/** The credentials of each cluster that the form describes. Empty while the form is incomplete. */
export function credentialsOf(
  source: Source,
  { contexts, kubeconfig, context }: SourceForm,
): Credentials[] {
  switch (source) {
    case "context":
      return contexts.map((name) => ({ context: name }));
    case "kubeconfig":
      return kubeconfig.trim() ? [{ kubeconfig, context: context.trim() || undefined }] : [];
    case "in-cluster":
      return [{ inCluster: true }];
    case "uploads":
      return [{}];
  }
}
