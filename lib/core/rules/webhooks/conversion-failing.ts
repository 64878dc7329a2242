import { textsAt } from "../../json";
import type { Evidence, Severity } from "../../finding/model";
import type { KubeObject } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import { plural } from "../../text";
import { definedKind, servedVersionNames } from "../../view/crds";
import type { SnapshotView } from "../../view/snapshot-view";
import { conversionHooksOf } from "../../view/webhooks";
import { describe, list } from "../../finding/commands";
import { counted, fact } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { backendFault, backingReliances } from "../traffic/backend-fault";
import { sameService } from "./impact";

const NOT_FOUND = /could not find the requested resource|HTTP status 404/;

/** CRDs are listed before Services, so one that was uninstalled with its Service may linger. */
function isGone(view: SnapshotView, crd: KubeObject): boolean {
  const { group, kind } = definedKind(crd);
  return (
    crd.deletedAt !== undefined ||
    view.snapshot.gaps.some(
      (gap) => gap.group === group && gap.kind === kind && NOT_FOUND.test(gap.detail ?? ""),
    )
  );
}

/** With one version in use the API server never calls the webhook. */
function severityWhileListable(view: SnapshotView, crd: KubeObject): Severity {
  const stored = textsAt(crd.content, "status", "storedVersions");
  return new Set([...servedVersionNames(view, crd), ...stored]).size > 1 ? "warning" : "info";
}

function outOfReach(
  view: SnapshotView,
  crd: KubeObject,
  earlier?: SnapshotView,
): { count?: number; evidence: Evidence } {
  const known = earlier?.all(definedKind(crd)) ?? [];
  const count = view.snapshot.metrics?.storedObjects[crd.name] || known.length || undefined;
  const objects = count ? plural(count, "object is", "objects are") : "Its objects are";
  return {
    count,
    evidence: { ...counted(`${objects} unreadable, but not deleted.`, known), count },
  };
}

export const conversionFailing = defineRule({
  id: "conversion-failing",
  detects:
    "A CRD whose conversion webhook cannot be called, with the kind and the number of objects that cannot even be listed.",
  limits:
    "While the kind can still be listed it is a warning, and with only one version in use it is info.",
  severity: "critical",
  fault: "down",
  judgesDeletions: true,
  mayNeed: ["services"],
  remedy:
    "Bring the conversion webhook back, and the objects return. Do not delete the CRD: that deletes them all.",
  *check(view, earlier) {
    for (const { owner: crd, service, port } of conversionHooksOf(view)) {
      const kind = definedKind(crd);
      const gap = view.coverage.gapFor(kind, null);
      const error = gap?.detail?.includes("conversion webhook") ? gap.detail : undefined;
      const fault = service && backendFault(view, crd, service, port);
      if (!error && (!fault || isGone(view, crd))) continue;
      const reach = error ? outOfReach(view, crd, earlier) : undefined;
      const reason =
        service && fault
          ? `the conversion webhook's ${describeRef(service)} ${fault.which}`
          : "the conversion webhook fails";
      const objects = reach?.count
        ? plural(reach.count, `${kind.kind} object`)
        : `${kind.kind} objects`;
      yield {
        subject: crd,
        severity: error ? "critical" : severityWhileListable(view, crd),
        since: fault?.since ?? earlier?.now ?? crd.createdAt,
        title: `${objects} cannot be ${error ? "read" : "converted between versions"}: ${reason}`,
        evidence: [
          ...(reach ? [fact(`Listing ${crd.name} fails.`, crd, error), reach.evidence] : []),
          ...(fault?.evidence ?? []),
        ],
        commands: [
          list("Try to list them", kind, null, "--all-namespaces"),
          service && describe(service),
        ],
        affects: [objects],
        relies: fault ? backingReliances(service?.namespace ?? null) : [],
        related: service ? [service] : [],
        suspects: fault?.suspects,
        sharedCause: sameService(service),
      };
    }
  },
  // Where the kind is forbidden, a failing conversion would not show.
  canSee(view, { subject }, foundIn) {
    const crd = foundIn.get(subject);
    return !crd || view.coverage.gapFor(definedKind(crd), null)?.reason !== "forbidden";
  },
});
