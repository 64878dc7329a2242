import type { Source } from "../catalogue/model";
import { uniqueSorted } from "../collections";
import type { Evidence } from "./model";
import type { LogSignature, ObjectRef, WarningEvent } from "../snapshot/model";
import { describeRef, listRefs, refOf } from "../snapshot/refs";
import { plural } from "../text";
import type { Condition } from "../view/conditions";

const MAX_OBJECTS = 10;

export function fact(text: string, subject?: ObjectRef, quote?: string): Evidence {
  return { type: "fact", text, subject: subject && refOf(subject), quote };
}

/** Where a fact about a product or a distribution comes from. */
export function cited(sources: readonly Source[]): Evidence[] {
  return sources.map(({ url, date }) => fact(`Source, as of ${date}: ${url}`));
}

function namespacesIn(objects: readonly ObjectRef[]): string[] {
  return uniqueSorted(objects.flatMap(({ namespace }) => namespace ?? []));
}

/** A sentence about many objects, with the first few of them. */
export function counted(text: string, objects: readonly ObjectRef[]): Evidence {
  const named = objects.slice(0, MAX_OBJECTS);
  const namespaces = namespacesIn(objects);
  return {
    type: "fact",
    text,
    count: objects.length,
    objects: named.map(refOf),
    ...(namespaces.length > namespacesIn(named).length && { namespaces }),
  };
}

/** What still works, which narrows the search as much as what does not. False if nothing does. */
export function contrast(text: string, objects: readonly ObjectRef[]): Evidence | false {
  return objects.length > 0 && { ...counted(text, objects), type: "contrast" };
}

export function missing(subject: ObjectRef): Evidence {
  return {
    type: "missing",
    text: `${describeRef(subject)} does not exist.`,
    subject: refOf(subject),
  };
}

export function field(subject: ObjectRef, path: string, text: string): Evidence {
  return { type: "field", text, subject: refOf(subject), path };
}

export function condition(
  subject: ObjectRef,
  { type, status, reason, message, since }: Condition,
): Evidence {
  const text = `Condition ${type} is ${status}${reason ? ` (${reason})` : ""}.`;
  return { type: "condition", text, subject: refOf(subject), quote: message, at: since };
}

export function event({ subject, reason, message, count, lastSeen }: WarningEvent): Evidence {
  const text = `Warning event ${reason}, ${plural(count, "time")}.`;
  return { type: "event", text, subject, quote: message, count, at: lastSeen };
}

export function logged(
  subject: ObjectRef,
  { container, example, count, lastSeen }: LogSignature,
): Evidence {
  const text = `Container ${container} logged this ${plural(count, "time")} in its latest sample.`;
  return { type: "log", text, subject: refOf(subject), quote: example, count, at: lastSeen };
}

export function objectsNamedBy(evidence: readonly Evidence[]): ObjectRef[] {
  return evidence.flatMap(({ subject, objects = [] }) =>
    subject ? [subject, ...objects] : objects,
  );
}

/** The namespaces of the objects that the evidence implicates, without those that still work. */
export function namespacesNamedBy(evidence: readonly Evidence[]): string[] {
  return evidence
    .filter(({ type }) => type !== "contrast")
    .flatMap((each) => each.namespaces ?? namespacesIn(objectsNamedBy([each])));
}

export function waitingPods(workloads: readonly ObjectRef[]): Evidence {
  return counted(
    `The pods of ${plural(workloads.length, "workload")} wait: ${listRefs(workloads)}.`,
    workloads,
  );
}
