import type { Level } from "../../catalogue/model";
import { describeRange, versionIn } from "../../catalogue/ranges";
import {
  compatibilityOf,
  endOfLifeNote,
  releasesSpanning,
  upgradePath,
} from "../../catalogue/releases";
import { uniqueSorted } from "../../collections";
import { describe } from "../../finding/commands";
import { cited, fact } from "../../finding/evidence";
import { WORKLOADS } from "../../finding/rule";
import { breakEvidence } from "../../rules/lifecycle/known-break";
import { listOf, plural } from "../../text";
import { minorOf } from "../../versions";
import { softwareOf } from "../../view/software";
import { addOnsIn, breaksAhead, nameOf, type AddOn } from "../add-ons";
import { defineCheck, type DetectedRisk, type Plan } from "../check";

export const RANGE_VERBS: Record<Level, string> = {
  required: "requires",
  supported: "supports",
  tested: "is tested on",
};

const WHY_UNKNOWN = {
  "no-version": "its version is unknown",
  "newer-than-catalogue": "it is newer than the catalogue",
  "older-than-catalogue": "it is older than every release in the catalogue",
  "no-range": "the catalogue has no range of Kubernetes versions for it",
};

/** These come with Kubernetes, and the checks of version skew judge them. */
const PART_OF_KUBERNETES =
  /(^|\/)(kube-(proxy|apiserver|controller-manager|scheduler)(-\w+)?|etcd|pause)$/;

/** The key of a risk about a range names the pair, so that accepting one accepts no other. */
export function isAboutRange({ rule, key }: { rule: string; key: string }): boolean {
  return rule === addOnUnsupported.id && key.includes(" on ");
}

function remedyFor({ view, current, target }: Plan, { product }: AddOn, version: string): string {
  const [now, next] = [`1.${current ?? target}`, `1.${target}`];
  const [spanning] = releasesSpanning(product, version, [now, next]);
  if (spanning) {
    const advice = `Upgrade ${product.name} to ${spanning} first, which runs on ${listOf([...new Set([now, next])])}.`;
    const note = endOfLifeNote(product, spanning, [now, next], view.now);
    return note ? `${advice} ${note}` : advice;
  }
  const [fitting] = releasesSpanning(product, version, [next]);
  return fitting
    ? `No release of ${product.name} spans ${now} and ${next}. The lowest for ${next} is ${fitting}.`
    : `The catalogue has no later release of ${product.name} for ${next}. ${product.retired?.advice ?? "Check its own pages for one."}`;
}

function* rangeRisks(plan: Plan, addOn: AddOn): Iterable<DetectedRisk> {
  const { product, subject, from, to } = addOn;
  const kubernetes = `1.${plan.target}`;
  const found = compatibilityOf(product, to, kubernetes);
  if (to === undefined || found.fit === "unknown" || found.fit === "inside") return;
  const { fit, level, range, source } = found;
  const release = minorOf(to);
  const staysOnRelease = minorOf(from) === release;
  const runsAlready = staysOnRelease && plan.current === plan.target;
  // An upgrade towards the oldest version that a release takes makes nothing worse.
  const blocks =
    level === "required" && !runsAlready && !(staysOnRelease && fit === "kubernetes-too-old");
  const isProven = plan.proven.some(
    ({ key, version }) => key === product.id && minorOf(versionIn(version)) === release,
  );
  yield {
    subject,
    key: `${product.id} ${release} on ${kubernetes}`,
    severity: blocks ? "critical" : "warning",
    doubt:
      blocks || runsAlready || isProven
        ? undefined
        : `${product.name} ${release} is not known to work on ${kubernetes}`,
    title: `${nameOf(addOn)} ${RANGE_VERBS[level]} Kubernetes ${describeRange(range)}, not ${kubernetes}`,
    evidence: [
      runsAlready && fact(`This cluster runs it on ${kubernetes} already.`),
      isProven &&
        fact(
          `Another cluster has run ${release} on ${kubernetes} through a finished, healthy upgrade.`,
        ),
      ...cited(source),
    ],
    remedy:
      fit === "kubernetes-too-old"
        ? `Use a release of ${product.name} that runs on ${kubernetes}, or upgrade Kubernetes to ${range.from}.`
        : remedyFor(plan, addOn, to),
  };
}

function* skipRisks({ product, subject, from, to }: AddOn): Iterable<DetectedRisk> {
  const { upgrade } = product;
  const skipped = from && to ? upgradePath(product, from, to).slice(0, -1) : [];
  if (!upgrade || skipped.length === 0) return;
  yield {
    subject,
    key: `${product.id} skips to ${minorOf(to)}`,
    severity: upgrade.enforced ? "critical" : "warning",
    title: `Going from ${product.name} ${from} to ${to} skips ${listOf(skipped, 6)}`,
    evidence: [upgrade.note && fact(upgrade.note), ...cited(upgrade.source)],
    remedy: `Install ${listOf([...skipped, `${to}`], 20)} in turn.`,
  };
}

function* breakRisks(plan: Plan, addOn: AddOn): Iterable<DetectedRisk> {
  for (const [known, result] of breaksAhead(plan, addOn)) {
    if (result.holds !== true) continue;
    yield {
      subject: addOn.subject,
      key: `${addOn.product.id} ${known.id}`,
      severity: known.severity === "blocks" ? "critical" : "warning",
      title: `${nameOf(addOn)}: ${known.title}`,
      evidence: breakEvidence(addOn.product, known, result.subjects),
      remedy: known.first,
      commands: [describe(result.subjects[0] ?? addOn.subject)],
    };
  }
}

export const addOnUnsupported = defineCheck({
  id: "add-on-unsupported",
  detects:
    "An add-on that is outside its range for the target, runs into a known break, or skips a release that it must pass through. A release in `--manifests` is judged in place of the one that runs.",
  limits:
    "A hard limit or a known break blocks. Outside the supported or tested range the verdict is inconclusive, until the fleet has run that pair through a finished, healthy upgrade or somebody accepts the risk. What the catalogue lacks is listed as not checked.",
  severity: "warning",
  mayNeed: [...WORKLOADS, "services", "ingresses", "configMaps", "crds", "version"],
  remedy: "Upgrade the add-on to a release that supports the target.",
  *check(plan) {
    for (const addOn of addOnsIn(plan)) {
      yield* rangeRisks(plan, addOn);
      yield* skipRisks(addOn);
      yield* breakRisks(plan, addOn);
    }
  },
  *notChecked(plan) {
    for (const addOn of addOnsIn(plan)) {
      const found = compatibilityOf(addOn.product, addOn.to, `1.${plan.target}`);
      if (found.fit === "unknown")
        yield `Whether ${nameOf(addOn)} runs on 1.${plan.target} is unknown: ${WHY_UNKNOWN[found.reason]}.`;
      for (const [{ title }, result] of breaksAhead(plan, addOn)) {
        if (result.holds === "unknown")
          yield `A known break of ${nameOf(addOn)} could not be checked (${title}). ${result.reason}.`;
      }
    }
    const known = new Set(addOnsIn(plan).map(({ product }) => product.id));
    const lacking = plan.addOn
      ? [plan.addOn.key]
      : softwareOf(plan.view).flatMap(({ addOn, name }) =>
          addOn && !PART_OF_KUBERNETES.test(name) ? name : [],
        );
    const names = uniqueSorted(lacking.filter((name) => !known.has(name)));
    if (names.length > 0)
      yield `The catalogue lacks ${plural(names.length, "add-on")}: ${listOf(names, 12)}.`;
  },
});
