import { crdChanges } from "../../diff/schema/crd-changes";
import { isBreaking } from "../../diff/schema/model";
import { at } from "../../json";
import type { Evidence } from "../../finding/model";
import type { KubeObject } from "../../snapshot/model";
import { describeRef, listRefs, refKey, uniqueRefs, type GroupKind } from "../../snapshot/refs";
import { plural } from "../../text";
import { definedKind } from "../../view/crds";
import type { SnapshotView } from "../../view/snapshot-view";
import { edit, risky } from "../../finding/commands";
import { contrast, fact, field } from "../../finding/evidence";
import { defineChangeRule } from "../../finding/rule";
import { maintainersOf } from "./maintainers";
import { namesPath, refusedWrites } from "./refused-writes";
import { changedCrds, changeEvidence, listObjects, NEVER_DELETE, showCrd } from "./shared";
import {
  harmTo,
  objectsOf,
  pathsOf,
  schemaPath,
  storedViolations,
  violationEvidence,
} from "./stored-objects";

const MAX_REFUSALS = 3;

function whatStillPasses(
  view: SnapshotView,
  kind: GroupKind,
  affected: KubeObject[],
): Evidence | false {
  if (!view.coverage.sees(kind, null))
    return fact("Its objects were not read, so none was checked.");
  const keys = new Set(affected.map(refKey));
  const passing = view.all(kind).filter((object) => !keys.has(refKey(object)));
  return contrast(`Nothing new is refused in ${plural(passing.length, "stored object")}.`, passing);
}

const KEEPS_NULLS =
  "spec.preserveUnknownFields is still true, as v1beta1 set it, so the server refuses a null instead of dropping it.";

export const crdSchemaStricter = defineChangeRule({
  id: "crd-schema-stricter",
  detects:
    "A CRD whose new schema or scope refuses or drops what it took before, with the stored objects and the writes that this affects.",
  limits:
    "It is only info while no stored object is affected and nothing complains. Masked values are not checked, nor are CEL rules that use functions of Kubernetes such as `quantity`; the finding names those rules.",
  severity: "info",
  fault: "schema",
  needs: ["crds"],
  remedy: `Bring the objects, and the manifests and programs that write them, in line with the new schema, or apply the earlier CRD again. ${NEVER_DELETE}`,
  *check(sides) {
    const { after } = sides;
    for (const [crd, was, is] of changedCrds(sides)) {
      const kind = definedKind(crd);
      const changes = crdChanges(was, is).filter(isBreaking);
      const { violations, unchecked } = storedViolations(sides, kind, [was, is]);
      if (changes.length === 0 && violations.length === 0) continue;

      const refusals = refusedWrites(sides, kind).filter((refusal) =>
        changes.some(({ path }) => namesPath(refusal, path)),
      );
      const violated = new Set(violations.map(schemaPath));
      const harmful = changes.filter(
        ({ path }) =>
          path && (violated.has(path) || refusals.some((item) => namesPath(item, path))),
      );
      const affected = objectsOf(violations);
      const writers = uniqueRefs(refusals.map(({ from }) => from));
      const isRescoped = was.scope !== is.scope;
      const refusesNulls =
        at(crd.content, "spec", "preserveUnknownFields") === true &&
        [
          ...refusals.map(({ message }) => message),
          ...violations.map(({ problem }) => problem),
        ].some((text) => /\bnull\b/.test(text));

      let effect = `has a stricter schema${pathsOf(changes)}`;
      if (isRescoped) effect = `changed its scope to ${is.scope}`;
      if (affected.length > 0) effect = `now ${harmTo(kind.kind, violations)}`;
      if (writers.length > 0)
        effect = `now refuses the writes of ${listRefs(writers, 1)}${pathsOf(harmful)}`;
      const quietSeverity = affected.length > 0 || isRescoped ? "warning" : "info";
      const example = affected.find((object) => after.get(object));
      yield {
        subject: crd,
        severity: writers.length > 0 ? "critical" : quietSeverity,
        title: `CRD ${crd.name} ${effect}`,
        evidence: [
          ...refusals.slice(0, MAX_REFUSALS).map(({ evidence }) => evidence),
          ...violationEvidence(violations),
          ...violationEvidence(unchecked),
          refusesNulls && field(crd, "spec.preserveUnknownFields", KEEPS_NULLS),
          ...changeEvidence(crd, [...new Set([...harmful, ...changes])]),
          whatStillPasses(after, kind, [...affected, ...objectsOf(unchecked)]),
        ],
        commands: [
          showCrd(crd, "See the new schema"),
          listObjects(crd, "See the stored objects", "-o", "yaml"),
          example && edit("Fix an affected object", example),
          (quietSeverity !== "info" || writers.length > 0) &&
            risky(
              edit("Loosen the schema at those fields", crd),
              "The next release that applies the CRD undoes this.",
            ),
        ],
        affects: [
          ...writers.map((writer) => `writes of ${describeRef(writer)}`),
          ...(affected.length > 0 ? [plural(affected.length, `${kind.kind} object`)] : []),
        ],
        related: [...writers, ...maintainersOf(after, crd)],
      };
    }
  },
});
