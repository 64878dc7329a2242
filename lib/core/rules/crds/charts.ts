import { sum } from "../../collections";
import {
  crdChanges,
  definitionOf,
  servedVersion,
  type Definition,
} from "../../diff/schema/crd-changes";
import { enumOf, fieldNames, valuesSchema } from "../../diff/schema/keywords";
import type { CrdChange } from "../../diff/schema/model";
import { objectAt, objectsAt, textAt, type JsonObject } from "../../json";
import type { Command } from "../../finding/model";
import { HELM_RELEASE, KINDS } from "../../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../../snapshot/model";
import { describeRef, qualifiedName, refTo } from "../../snapshot/refs";
import { listOf } from "../../text";
import { definedKind } from "../../view/crds";
import { indexed, type SnapshotView } from "../../view/snapshot-view";
import { isGoingAway } from "../../view/workloads";
import { mend, risky, shellQuote } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import type { Detection, SharedCause } from "../../finding/rule";
import { changeEvidence, NEVER_DELETE, showCrd } from "./shared";

/** A CRD in the `crds/` folder of the chart that a release runs. */
export interface ChartCrd {
  ref: ObjectRef;
  content: JsonObject;
  release: KubeObject;
  chart: string;
  chartVersion: string;
}

export const chartCrdsOf = indexed((view) =>
  view.all(HELM_RELEASE).flatMap((release): ChartCrd[] => {
    const chartVersion = textAt(release.content, "status", "deployedChartVersion");
    if (!chartVersion || isGoingAway(view, release)) return [];
    const chart = textAt(release.content, "spec", "chart") ?? release.name;
    return objectsAt(release.content, "spec", "crds").map((content) => {
      const ref = refTo(KINDS.crds, null, textAt(content, "name") ?? "");
      return { ref, content, release, chart, chartVersion };
    });
  }),
);

/** How many fields and enum values one schema has beyond another. Releases add more than they remove. */
function surplusOf(schema: JsonObject | undefined, other: JsonObject | undefined): number {
  if (!schema) return 0;
  const [values, known] = [enumOf(schema), enumOf(other ?? {})];
  const inFields = fieldNames(schema).map((name) => {
    const counterpart = objectAt(other, "properties", name);
    return (counterpart ? 0 : 1) + surplusOf(objectAt(schema, "properties", name), counterpart);
  });
  return sum([
    ...inFields,
    // An enum that only one has may have been added or lifted.
    values && known ? values.filter((value) => !known.includes(value)).length : 0,
    surplusOf(objectAt(schema, "items"), objectAt(other, "items")),
    surplusOf(valuesSchema(schema), valuesSchema(other ?? {})),
  ]);
}

/** Ranks versions in the order of their release: v1alpha1, v1beta1, v1, v2alpha1. */
function newestVersionRank({ versions }: Definition): number {
  const ranks = versions.map(({ name }) => {
    const [, major = 0, stage, step = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?/.exec(name) ?? [];
    return Number(major) * 3000 + ["alpha", "beta", undefined].indexOf(stage) * 1000 + Number(step);
  });
  return Math.max(...ranks);
}

/** Positive where the chart's CRD is the newer, negative where the cluster's is, else zero. */
export function leadOfChart(view: SnapshotView, shipped: ChartCrd, crd: KubeObject): number {
  const [installed, wanted] = [definitionOf(view, crd), definitionOf(view, shipped)];
  const byVersion = newestVersionRank(wanted) - newestVersionRank(installed);
  if (byVersion !== 0) return byVersion;
  let lead = 0;
  for (const { name, schema, schemaHash } of wanted.versions.filter(({ served }) => served)) {
    const own = servedVersion(installed, name);
    if (!own || own.schemaHash === schemaHash) continue;
    lead += surplusOf(schema, own.schema) - surplusOf(own.schema, schema);
  }
  return lead;
}

/** Applying a CRD does not reset `spec.preserveUnknownFields`, so the comparison ignores that field. */
function bySchemasAlone(view: SnapshotView, crd: Pick<KubeObject, "content">): Definition {
  const { versions, ...rest } = definitionOf(view, crd);
  return {
    ...rest,
    versions: versions.map((item) => ({ ...item, preservesUnknownFields: !item.schema })),
  };
}

/** The versions that only the chart serves, and what applying its CRD would change in the others. */
export function differencesFrom(
  view: SnapshotView,
  shipped: ChartCrd,
  crd: KubeObject,
): { versions: string[]; changes: CrdChange[] } {
  const [installed, wanted] = [bySchemasAlone(view, crd), bySchemasAlone(view, shipped)];
  return {
    versions: wanted.versions
      .filter(({ name, served }) => served && !servedVersion(installed, name))
      .map(({ name }) => name),
    changes: crdChanges(installed, wanted),
  };
}

export function applyChartCrds({ chart, chartVersion }: ChartCrd): Command {
  const show = mend(
    "Apply the chart's CRDs (REPO is the chart's repository)",
    "helm show crds",
    `REPO/${chart}`,
  );
  const command = `${show.command} --version=${shellQuote(chartVersion)} | kubectl apply --server-side --force-conflicts -f -`;
  return risky(
    { ...show, command },
    "The new schema may refuse stored objects, and drops the fields that it does not declare.",
  );
}

export const APPLY_BY_HAND = `Apply the CRDs of the chart yourself, now and with every upgrade. ${NEVER_DELETE}`;

export function leftBehind(view: SnapshotView, shipped: ChartCrd, crd: KubeObject): Detection {
  const { release, chart, chartVersion } = shipped;
  const { versions, changes } = differencesFrom(view, shipped, crd);
  const inChart = changes.map((change) => ({ ...change, text: `In the chart: ${change.text}` }));
  return {
    subject: crd,
    title: `CRD ${crd.name} is older than Helm release ${qualifiedName(release)} (chart ${chartVersion})`,
    evidence: [
      fact(
        `Chart ${chart} ${chartVersion} has a newer definition in crds/, a folder that Helm installs once and never upgrades.`,
        release,
      ),
      versions.length > 0 &&
        fact(`The chart serves ${listOf(versions)}, and the cluster does not.`),
      ...changeEvidence(crd, inChart),
    ],
    commands: [showCrd(crd), applyChartCrds(shipped)],
    affects: [`${definedKind(crd).kind} objects`],
    relies: [{ on: "releases", namespace: release.namespace }],
    related: [release],
    sharedCause: sharedChart(shipped),
  };
}

export function sharedChart({ release }: ChartCrd): SharedCause {
  return {
    key: `crds of ${qualifiedName(release)}`,
    summary: `were left behind by ${describeRef(release)}: Helm does not upgrade its crds/ folder`,
  };
}
