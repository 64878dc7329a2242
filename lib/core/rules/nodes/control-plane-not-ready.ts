import { CONTROL_PLANE } from "../../snapshot/kinds";
import { SECOND, toTimestamp } from "../../time";
import { confirm } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";

/** These fail in every API server until it has started. */
const START_UP_CHECK = /^(poststarthook\/|informer-sync$|autoregister-completion$)/;

const ADVICE: [RegExp, string][] = [
  [/^etcd/, "Check that etcd has a quorum and free space, and that its certificates are valid."],
  [/^kms/, "Check the KMS plugin and its key. Secrets cannot be read or written without them."],
  [
    /^informer-sync$|crd-informer/,
    "Find the kind that the API server cannot list in its log. A conversion webhook or an undecryptable Secret is the usual cause.",
  ],
];

export const controlPlaneNotReady = defineRule({
  id: "control-plane-not-ready",
  detects: "A readiness check of the API server that fails.",
  limits:
    "It sees only the API server that answered, and leaves one alone that is starting or shutting down.",
  severity: "critical",
  fault: "down",
  needs: ["readiness"],
  remedy:
    "Read the API server's log for this check. On a managed cluster, give the check's name to your provider.",
  *check({ snapshot }) {
    const failing = snapshot.failingChecks ?? [];
    if (failing.includes("shutdown")) return;
    const started = snapshot.metrics?.processStart;
    for (const check of failing) {
      yield {
        subject: CONTROL_PLANE,
        key: check,
        since: started && START_UP_CHECK.test(check) ? toTimestamp(started * SECOND) : undefined,
        title: `The API server fails its readiness check ${check}`,
        evidence: [fact(`/readyz lists ${check} as failed.`)],
        remedy: ADVICE.find(([pattern]) => pattern.test(check))?.[1],
        commands: [confirm("See why it fails", "kubectl get --raw", `/readyz/${check}`)],
        affects: ["requests to the API server"],
        sharedCause: { key: "readiness", summary: "fail their readiness checks" },
      };
    }
  },
});
