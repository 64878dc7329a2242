import { groupBy } from "../../collections";
import { counted, fact } from "../../finding/evidence";
import { isCustomKind } from "../../snapshot/kinds";
import { joinApiVersion, kindKey, splitApiVersion } from "../../snapshot/refs";
import { listOf, plural } from "../../text";
import { crdFor, servedVersionNames } from "../../view/crds";
import { servedVersionsOf } from "../../view/releases";
import { defineCheck } from "../check";
import { versionWritten } from "../manifests";

export const manifestsApiUnserved = defineCheck({
  id: "manifests-api-unserved",
  detects:
    "A custom resource in `--manifests` whose version neither the cluster nor a CRD in the manifests serves.",
  limits: "It needs the cluster's discovery, which plain files do not have.",
  severity: "critical",
  remedy:
    "Install the CRD first, or write the objects in a version that is served. If the chart brings the CRD, render it with --include-crds.",
  *check({ view, manifests }) {
    if (!manifests) return;
    const alike = groupBy(
      manifests.snapshot.objects.filter(isCustomKind),
      (object) => `${kindKey(object)} ${versionWritten(manifests, object)}`,
    );
    for (const objects of alike.values()) {
      const [subject] = objects;
      const version = versionWritten(manifests, subject);
      if (!version) continue;
      const crd = crdFor(manifests, subject);
      const served = crd
        ? servedVersionNames(manifests, crd)
        : servedVersionsOf(view, subject)?.map((each) => splitApiVersion(each).version);
      if (!served || served.includes(version)) continue;
      yield {
        subject,
        key: version,
        title: `The manifests use ${subject.kind} in ${joinApiVersion({ ...subject, version })}, which would not be served`,
        evidence: [
          counted(`${plural(objects.length, "object")} could not be applied.`, objects),
          fact(
            served.length > 0
              ? `${subject.kind} would be served in ${listOf(served)}.`
              : `Neither the cluster nor the manifests serve ${subject.kind}.`,
          ),
        ],
        commands: [],
      };
    }
  },
});
