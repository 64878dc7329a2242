import { uniqueBy } from "../../collections";
import { describe, list, patch } from "../../finding/commands";
import { counted, fact } from "../../finding/evidence";
import { defineChangeRule, needsIn, type Detection } from "../../finding/rule";
import { at, textAt, textsUnder } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef, listNames, listRefs } from "../../snapshot/refs";
import { earliest, latest, millisecondsBetween, MINUTE } from "../../time";
import type { Sides, SnapshotView } from "../../view/snapshot-view";
import { boundVolumeOf, consumersOf } from "../../view/storage";
import { laterWorkload, renamedWorkload, runningWorkloads } from "../../view/successors";
import { claimNamesOf, workloadsMatching, type Workload } from "../../view/workloads";
import { mountsOf, type Mount } from "./mounts";

const DISPOSABLE = /(^|[^a-z])(caches?|te?mp|scratch)($|[^a-z])|^\/var\/log\b/im;
/** A setting that names a store outside the pod. */
const EXTERNAL_STORE = /(DATABASE|DB|POSTGRES|MYSQL)\w*_(URL|URI|HOST)|(^|_)(DSN|S3|BUCKET)(_|$)/;
/** Claims that are made with their workload, or with each other, are this close in time. */
const TOGETHER = 3 * MINUTE;

interface Handover {
  sides: Sides;
  former: Workload;
  next: Workload;
  /** Where the data was, and what is there now. */
  old: Mount;
  replacement?: Mount;
}

function volumeOf(claim: KubeObject | undefined): string | undefined {
  return textAt(claim?.content, "spec", "volumeName");
}

/** The disk behind a claim. Migrating to another driver or class gives it a new volume object. */
function diskOf(view: SnapshotView, claim: KubeObject): string | undefined {
  const volume = boundVolumeOf(view, claim);
  return textAt(volume?.content, "spec", "csi", "volumeHandle") ?? volumeOf(claim);
}

function isStillUsed({ before, after }: Sides, claim: KubeObject, mounts: Mount[]): boolean {
  const same = after.get(claim);
  const inUse = [
    ...mounts.flatMap(({ claims }) => claims),
    ...(same && consumersOf(after, same).length > 0 ? [same] : []),
  ];
  return inUse.some(
    (other) =>
      volumeOf(other) === volumeOf(claim) || diskOf(after, other) === diskOf(before, claim),
  );
}

/** A clone, a restore, a volume that somebody made for it, or a claim that was there to be copied to. */
function wasFilled({ sides: { before, after }, next }: Handover, claim: KubeObject): boolean {
  const { content, namespace, name, createdAt } = claim;
  const volume = boundVolumeOf(after, claim);
  const isOlderThan = (time: string | undefined): boolean =>
    Boolean(createdAt && time && millisecondsBetween(createdAt, time) > TOGETHER);
  const isCopiedTo = [before, after].some((view) =>
    workloadsMatching(view, namespace, {}).some(
      (job) =>
        job.isBatch &&
        claimNamesOf(job).includes(name) &&
        Boolean(at(job.object?.content, "status", "succeeded")),
    ),
  );
  return (
    Boolean(at(content, "spec", "dataSource") ?? at(content, "spec", "dataSourceRef")) ||
    (volume !== undefined && before.get(volume) !== undefined) ||
    (volumeOf(claim) !== undefined && volumeOf(before.get(claim)) === volumeOf(claim)) ||
    isOlderThan(next.object?.createdAt) ||
    isCopiedTo
  );
}

/** Replicas that get new disks one at a time, under the same names, copy from each other. */
function wasReplicated({ old, replacement }: Handover): boolean {
  const claims = replacement?.claims ?? [];
  const times = claims.map(({ createdAt }) => createdAt);
  const [first, last] = [earliest(times), latest(times)];
  const isInPlace = claims[0]?.name === old.claims[0]?.name;
  return isInPlace && Boolean(first && last && millisecondsBetween(first, last) > TOGETHER);
}

function storesOf({ template }: Workload): string[] {
  return textsUnder(template?.spec, "containers.env.name").filter((name) =>
    EXTERNAL_STORE.test(name),
  );
}

function isMigration(handover: Handover): boolean {
  const { former, next, replacement } = handover;
  if (replacement?.claims.length)
    return (
      replacement.claims.some((claim) => wasFilled(handover, claim)) || wasReplicated(handover)
    );
  // A host path or a share cannot be looked into, and may well hold the data.
  if (replacement?.outlivesPod) return true;
  return storesOf(next).length > 0 && storesOf(former).length === 0;
}

function detectionOf({
  sides: { before, after },
  former,
  next,
  old,
  replacement,
}: Handover): Detection {
  const names = listNames(old.claims, 2);
  const kept = old.claims.filter((claim) => volumeOf(after.get(claim)) === volumeOf(claim));
  const volumes = old.claims.flatMap((claim) => boundVolumeOf(after, claim) ?? []);
  const fresh = replacement?.claims ?? [];
  let instead = "Nothing is mounted there now, so what it writes is lost with its pod.";
  if (replacement)
    instead = "A temporary volume is mounted there now, so what it writes is lost with its pod.";
  if (fresh.length > 0)
    instead = `It now mounts ${listNames(fresh, 2)} on new storage, with no sign that the data was copied.`;
  let remedy = `The claim ${names} was deleted. Restore the data from a backup or a snapshot of the disk.`;
  if (volumes.length > 0)
    remedy = `The claim ${names} was deleted, but its data remains on ${listRefs(volumes, 2)}. Bind a claim to that volume and mount it at ${old.path}.`;
  if (kept.length > 0)
    remedy = `Do not delete the claim ${names}, which holds the data. Mount it at ${old.path} again.`;
  return {
    subject: next.ref,
    key: old.path,
    title: `${describeRef(next.ref)} starts without its data: it no longer mounts ${kept.length > 0 ? "" : "the volume of "}claim ${names}`,
    evidence: [
      counted(`${describeRef(former.ref)} kept ${old.path} on ${names}.`, old.claims),
      fact(instead, next.ref),
      fact(
        kept.length > 0
          ? "The old claim is still there, and no pod uses it."
          : "The old claim was deleted.",
      ),
      volumes.length > 0 && counted(`The data is on ${listRefs(volumes, 2)}.`, volumes),
    ],
    remedy: `${remedy} Stop writes first, and save what was written since.`,
    commands: [
      list("See the claims", KINDS.claims, next.ref.namespace),
      describe(next.ref, "See what it mounts now"),
      ...volumes
        .filter(
          ({ content }) => textAt(content, "spec", "persistentVolumeReclaimPolicy") === "Delete",
        )
        .slice(0, 3)
        .map((volume) =>
          patch("Keep the disk even if its claim is deleted", volume, {
            spec: { persistentVolumeReclaimPolicy: "Retain" },
          }),
        ),
    ],
    affects: [describeRef(next.ref)],
    related: [...(before.get(next.ref) ? [] : [former.ref]), ...fresh],
    relies:
      fresh.length > 0 ? [...needsIn(null, "volumes"), ...needsIn(next.ref.namespace, "jobs")] : [],
  };
}

function* detectionsOf(sides: Sides, former: Workload): Iterable<Detection> {
  const { before, after } = sides;
  const data = mountsOf(before, former).filter(
    ({ volume, path, claims, isReadOnly }) =>
      claims.some(volumeOf) && !isReadOnly && !DISPOSABLE.test([volume, path].join("\n")),
  );
  if (data.length === 0) return;
  const same = laterWorkload(sides, former);
  const next = same?.desired ? same : renamedWorkload(sides, former);
  if (!next?.template) return;
  const mounts = mountsOf(after, next);
  const earlierClaims = new Set(
    mountsOf(before, former).flatMap(({ claims }) => claims.map(volumeOf)),
  );
  for (const old of uniqueBy(data, ({ volume }) => volume)) {
    if (old.claims.some((claim) => isStillUsed(sides, claim, mounts))) continue;
    const replacement =
      mounts.find(({ path }) => path === old.path) ??
      mounts.find(({ claims }) => claims.some((claim) => !earlierClaims.has(volumeOf(claim))));
    // Somebody who deletes one claim of several, and its mount, has retired it.
    const isRetired =
      !replacement &&
      mounts.some(({ claims }) => claims.length > 0) &&
      old.claims.every((claim) => after.lacks(claim));
    const isNamedCache = old.claims.every(({ name }) =>
      DISPOSABLE.test(name.replace(former.ref.name, "")),
    );
    const handover = { sides, former, next, old, replacement };
    if (!isRetired && !isNamedCache && !isMigration(handover)) yield detectionOf(handover);
  }
}

export const dataLeftBehind = defineChangeRule({
  id: "data-left-behind",
  detects:
    "A workload, or its renamed successor, that no longer mounts the claim with its data, and starts on no volume, a temporary one or a new and empty claim.",
  limits:
    "It cannot look into a volume. It leaves alone caches and read-only mounts, a claim that was cloned, restored, filled by a Job or made earlier, replicas that get new disks one at a time, and a workload that was newly given a database or a bucket. Data that was copied by hand leaves no trace, so mark that finding as expected.",
  severity: "critical",
  fault: "degraded",
  needs: ["claims", "pods"],
  mayNeed: ["volumes", "jobs", "services", "deployments", "statefulSets"],
  remedy: "Keep the old claim, and mount it again.",
  *check(sides) {
    if (sides.crossCluster) return;
    for (const former of runningWorkloads(sides.before)) yield* detectionsOf(sides, former);
  },
});
