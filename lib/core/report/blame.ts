import { groupByEach, keyBy, uniqueBy } from "../collections";
import { anyOf } from "../patterns";
import type { Blame } from "../finding/model";
import type { Change, FieldChange } from "../diff/model";
import { nodesNamed } from "../view/node-holds";
import { releaseRefOf } from "../view/releases";
import type { ComponentChange } from "./model";
import { originOfChange } from "./origins";
import type { Detection } from "../finding/rule";
import { HELM_RELEASE, KINDS } from "../snapshot/kinds";
import type { ObjectRef } from "../snapshot/model";
import { describeRef, isKind, qualifiedName, refKey } from "../snapshot/refs";
import { listOf, truncate } from "../text";
import { CONTROL_PLANE_ID, nodePoolId } from "../view/components";
import { poolOf } from "../view/node-pools";
import { ownerChainOf } from "../view/owners";
import type { Sides } from "../view/snapshot-view";

const MAX_BLAME = 4;
const MAX_VALUE_LENGTH = 80;
/** Effects, and labels that every release bumps. */
const BLAMELESS_FIELD = anyOf([
  /^status|\.nodePort$|revision[\]]?$|^metadata\.(name|ownerReferences|finalizers)/,
  /labels(\[(app\.kubernetes\.io\/version|helm\.sh\/chart)\]|\.chart)$/,
]);

function describeField({ path, before, after }: FieldChange): string {
  const name = path.replace(/^spec\.template\.spec\./, "");
  if (name.includes("caBundle")) return "the CA bundle changed";
  const isShort = (value: unknown): boolean =>
    typeof value !== "object" && !String(value).includes("\n");
  const show = (value: unknown): string => truncate(String(value), MAX_VALUE_LENGTH);
  if (before === undefined)
    return isShort(after) ? `${name} was set to ${show(after)}` : `${name} was added`;
  if (after === undefined) return `${name} was removed`;
  return isShort(before) && isShort(after)
    ? `${name} changed from ${show(before)} to ${show(after)}`
    : `${name} changed`;
}

function blameComponent({ id, type, name, from, to, details }: ComponentChange): Blame {
  const label = type === "node-pool" ? `Node pool ${name}` : name;
  let text = `${label} went from ${from} to ${to}`;
  if (from && to?.startsWith(`${from}, `))
    text = `${label} is going from ${from} to ${to.slice(from.length + 2)}`;
  if (from === to) text = `${label} changed: ${details.join("; ")}`;
  if (from === null) text = `${label} ${to} is new`;
  if (to === null) text = `${label} was removed`;
  if (type !== "software") return { type, text, component: id };
  return { type: "image", text, component: id, versions: from && to ? { from, to } : undefined };
}

/** Works out which change is likely to blame for a finding: the nearest first, the platform last. */
export class BlameFinder {
  private readonly changes: Map<string, Change>;
  private readonly components: Map<string, ComponentChange>;
  private readonly componentsByWorkload: Map<string, ComponentChange[]>;
  private readonly addOnsByNamespace: Map<string | null, ComponentChange[]>;

  constructor(
    private readonly sides: Sides,
    changes: readonly Change[],
    components: readonly ComponentChange[],
  ) {
    this.changes = keyBy(changes, ({ subject }) => refKey(subject));
    this.components = keyBy(components, ({ id }) => id);
    this.componentsByWorkload = groupByEach(components, ({ workloads }) => workloads.map(refKey));
    this.addOnsByNamespace = groupByEach(components, ({ addOn, workloads }) =>
      addOn ? workloads.map(({ namespace }) => namespace) : [],
    );
  }

  blame(detection: Pick<Detection, "subject" | "related" | "blame">): Blame[] {
    const { subject, related = [] } = detection;
    const near = [subject, ...related, ...ownerChainOf(this.sides.after, subject)];
    const controlPlane = this.components.get(CONTROL_PLANE_ID);
    const found = [
      ...(detection.blame ?? []),
      ...near.flatMap((ref) => [...this.images(ref), ...this.fields(ref)]),
      ...near.flatMap((ref) => this.chart(ref)),
      ...[...related, subject].flatMap((ref) => this.nodePools(ref)),
      ...this.neighbours(subject),
      ...(controlPlane ? [blameComponent(controlPlane)] : []),
    ];
    // The same component is blamed once, in the words of whoever named it first.
    return uniqueBy(
      found,
      (blame) => (blame.type === "chart" ? undefined : blame.component) ?? blame.text,
    )
      .slice(0, MAX_BLAME)
      .map((blame) => ({
        ...blame,
        ...(blame.subject && originOfChange(this.sides, blame.subject)),
      }));
  }

  private images(ref: ObjectRef): Blame[] {
    const components = this.componentsByWorkload.get(refKey(ref)) ?? [];
    return components
      .filter(({ from, to }) => from !== to)
      .map((item) => ({ ...blameComponent(item), subject: ref }));
  }

  private fields(ref: ObjectRef): Blame[] {
    const change = this.changes.get(refKey(ref));
    if (!change || isKind(ref, HELM_RELEASE)) return [];
    const { subject, type } = change;
    if (type !== "changed") {
      const verb = type === "added" ? "created" : "deleted";
      return [{ type, subject, text: `${describeRef(subject)} was ${verb}` }];
    }
    const hasNewSoftware = this.images(ref).length > 0;
    const fields = change.fields.filter(
      ({ path }) => !BLAMELESS_FIELD.test(path) && !(hasNewSoftware && path.endsWith(".image")),
    );
    if (fields.length === 0) return [];
    const text = isKind(subject, KINDS.crds)
      ? `The definition of ${subject.name} changed`
      : `On ${describeRef(subject)}, ${listOf([...new Set(fields.map(describeField))], 2)}`;
    return [{ type: "field", subject, path: fields[0]?.path, text }];
  }

  private chart(ref: ObjectRef): Blame[] {
    const object = this.sides.after.get(ref) ?? this.sides.before.get(ref);
    const subject = isKind(ref, HELM_RELEASE) ? ref : object && releaseRefOf(object);
    const fields = subject && this.changes.get(refKey(subject))?.fields;
    const version = fields?.find(({ path }) => path === "spec.chartVersion");
    if (!subject || !version) return [];
    const text = `Helm release ${qualifiedName(subject)} went from chart ${version.before} to ${version.after}`;
    const component = this.addOnsByNamespace.get(subject.namespace)?.[0]?.id;
    return [{ type: "chart", subject, text, component }];
  }

  private nodePools(ref: ObjectRef): Blame[] {
    const { before, after } = this.sides;
    // A workload that has no pod now lost them with the nodes that it was on.
    const view = isKind(ref, KINDS.nodes) || after.podsOf(ref)?.nodes.length ? after : before;
    const names = isKind(ref, KINDS.nodes) ? [ref.name] : (view.podsOf(ref)?.nodes ?? []);
    const ids = new Set(nodesNamed(view, names).map((node) => nodePoolId(poolOf(node))));
    return [...ids].flatMap((id) => this.components.get(id) ?? []).map(blameComponent);
  }

  /** An operator that was upgraded beside the subject may have rewritten it. */
  private neighbours({ namespace }: ObjectRef): Blame[] {
    if (namespace === null || namespace === "kube-system") return [];
    return (this.addOnsByNamespace.get(namespace) ?? []).slice(0, 1).map(blameComponent);
  }
}
