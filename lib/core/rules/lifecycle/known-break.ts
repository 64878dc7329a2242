import { breaksBetween } from "../../catalogue/breaks";
import type { KnownBreak, Product } from "../../catalogue/model";
import { versionIn } from "../../catalogue/ranges";
import { cited, counted, fact } from "../../finding/evidence";
import type { Evidence } from "../../finding/model";
import { defineChangeRule } from "../../finding/rule";
import { isCustomKind } from "../../snapshot/kinds";
import type { ObjectRef } from "../../snapshot/model";
import { describeRef, listRefs } from "../../snapshot/refs";
import { testCondition } from "../../view/known-breaks";
import { productsOf, type InstalledProduct } from "../../view/products";
import type { Sides, SnapshotView } from "../../view/snapshot-view";

/** A known break that an upgrade has run into, and whose condition still holds. */
export interface BreakHit {
  key: string;
  installed: InstalledProduct;
  known: KnownBreak;
  /** The objects that meet its condition. */
  subjects: ObjectRef[];
}

export function breakEvidence(
  { name }: Product,
  { happens, source }: KnownBreak,
  subjects: ObjectRef[],
): Evidence[] {
  return [
    fact(`This upgrade has a known break of ${name}. ${happens}`),
    ...(subjects.length > 0 ? [counted(`It concerns ${listRefs(subjects)}.`, subjects)] : []),
    ...cited(source),
  ];
}

export function breaksHit({ before, after }: Sides): BreakHit[] {
  const kubernetesOf = ({ snapshot }: SnapshotView): string | undefined =>
    versionIn(snapshot.server?.gitVersion);
  return productsOf(after).flatMap((installed) => {
    const { product, versions, workloads } = installed;
    const earlier = productsOf(before).find((each) => each.product.id === product.id);
    if (!earlier || workloads.length === 0) return [];
    // A version that the earlier snapshot lacks is assumed to be unchanged.
    const to = { version: versions.at(-1), kubernetes: kubernetesOf(after) };
    const from = {
      version: earlier.versions[0] ?? to.version,
      kubernetes: kubernetesOf(before) ?? to.kubernetes,
    };
    return breaksBetween(product, from, to).flatMap((known) => {
      const result = testCondition(after, known);
      if (result.holds !== true) return [];
      return { key: `${product.id} ${known.id}`, installed, known, subjects: result.subjects };
    });
  });
}

export function isOwnResource({ crds }: InstalledProduct, { group }: ObjectRef): boolean {
  return crds.some(({ name }) => name.slice(name.indexOf(".") + 1) === group);
}

export const knownBreak = defineChangeRule({
  id: "known-break",
  detects:
    "An upgrade that ran into a blocking break of [the catalogue](catalogue.md), whose condition still holds while no other rule sees harm.",
  limits:
    "Where another rule has a new finding on the product or on the objects concerned, the break explains that finding and raises none. A break that only warns, or that has no condition, never raises one.",
  severity: "warning",
  fault: "degraded",
  mayNeed: ["deployments", "daemonSets", "services", "ingresses", "nodes", "configMaps", "version"],
  remedy: "Do what the product's upgrade notes ask for.",
  *check(sides) {
    for (const { key, installed, known, subjects } of breaksHit(sides)) {
      if (known.severity !== "blocks" || known.condition.length === 0) continue;
      const { product, workloads } = installed;
      // Another tool's resource only configures the product, which is then what suffers.
      const harmed = subjects.filter(
        (each) => !isCustomKind(each) || isOwnResource(installed, each),
      );
      for (const subject of harmed.length > 0 ? harmed : workloads.slice(0, 1)) {
        yield {
          subject,
          key,
          title: `${describeRef(subject)} meets a known break of ${product.name}: ${known.title}`,
          evidence: breakEvidence(product, known, harmed.length > 0 ? [] : subjects),
          remedy: known.first,
          related: workloads,
          sharedCause: {
            key: `known break ${key}`,
            summary: `meet a known break of ${product.name}`,
          },
        };
      }
    }
  },
});
