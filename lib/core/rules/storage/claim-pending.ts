import { suspectsNamedIn } from "../suspects/messages";
import { isDefined } from "../../collections";
import { at, textAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject } from "../../snapshot/model";
import { describeRef, refTo } from "../../snapshot/refs";
import { earliest, HOUR, latest } from "../../time";
import type { SnapshotView } from "../../view/snapshot-view";
import {
  lacksDriver,
  awaitedProvisioner,
  classNameOf,
  consumersOf,
  defaultClassesOf,
} from "../../view/storage";
import { endedPluginOf } from "../../view/volume-plugins";
import { describe, list } from "../../finding/commands";
import { event, fact, missing } from "../../finding/evidence";
import { defineRule, type Detection } from "../../finding/rule";
import {
  classWithoutDriver,
  driverEvidence,
  driverSuspects,
  isMissingDriver,
  LIST_DRIVERS,
  sameDriver,
} from "./drivers";

/** What the claim waits for. Its `title` completes the finding's title. */
type Wait = Omit<Detection, "subject">;

/** Time to restore a snapshot or to clone a volume. */
const FILLING_MS = HOUR;
const NO_PROVISIONER = "kubernetes.io/no-provisioner";
const LIST_CLASSES = list("See the classes", KINDS.storageClasses, null);

function waitForVolume(view: SnapshotView, claim: KubeObject, earlier?: SnapshotView): Wait {
  const wanted = textAt(claim.content, "spec", "volumeName");
  if (wanted || classNameOf(claim) !== undefined || defaultClassesOf(view).length > 0) {
    return {
      title: wanted ? `it cannot bind volume ${wanted}` : "no free volume matches it",
      evidence: [fact("Nothing provisions a volume for it, so it needs one that exists.", claim)],
      remedy:
        "Create a volume of its class, size and access mode, or release one from its old claim.",
      commands: [list("See the volumes", KINDS.volumes, null)],
    };
  }
  return {
    title: "it names no class, and none is the default",
    evidence: [fact("No StorageClass is marked as the default.")],
    remedy:
      "Mark a class as the default. Before Kubernetes 1.26, create the claim again after that.",
    commands: [LIST_CLASSES],
    suspects: (earlier ? defaultClassesOf(earlier) : []).map((subject) => ({
      subject,
      why: `The claim relies on a default class, which ${subject.name} used to be.`,
      certainty: "certain",
    })),
    sharedCause: {
      key: "no default class",
      summary: "are pending: no StorageClass is the default",
    },
  };
}

function waitForProvisioner(
  view: SnapshotView,
  claim: KubeObject,
  provisioner: string,
  storageClass: KubeObject | undefined,
  earlier?: SnapshotView,
): Wait {
  // A provisioner that reports failures is running, even if no workload for it can be seen.
  const isSilent = !view.eventsOf(claim).some(({ message }) => /rpc error/.test(message));
  const isAbsent = isSilent && isMissingDriver(view, provisioner);
  return {
    title: isAbsent
      ? `its CSI driver ${provisioner} is not installed`
      : `${provisioner} has not provisioned its volume`,
    evidence: [
      fact(`Its class ${classNameOf(claim)} hands it to ${provisioner}.`, storageClass ?? claim),
      ...driverEvidence(view, storageClass, isAbsent ? provisioner : undefined, earlier),
    ],
    remedy: isAbsent
      ? `Install the CSI driver ${provisioner}, with the permissions that it needs in your cloud. The claim then binds by itself.`
      : `Read the log of the controller for ${provisioner}, and check its permissions and quota.`,
    commands: [LIST_DRIVERS],
    suspects: driverSuspects(view, claim, provisioner),
    sharedCause: sameDriver(provisioner),
  };
}

/** Undefined for a claim that waits for its first consumer, or may do so for all we can see. */
function waitOf(view: SnapshotView, claim: KubeObject, earlier?: SnapshotView): Wait | undefined {
  const className = classNameOf(claim);
  if (!className || at(claim.content, "spec", "volumeName"))
    return waitForVolume(view, claim, earlier);
  const ref = refTo(KINDS.storageClasses, null, className);
  if (view.lacks(ref)) {
    return {
      title: `its class ${className} does not exist`,
      evidence: [missing(ref)],
      remedy: `Create StorageClass ${className}, or create the claim again with a class that exists.`,
      commands: [LIST_CLASSES],
      related: [ref],
      sharedCause: {
        key: `class ${className}`,
        summary: `are pending: their class ${className} does not exist`,
      },
    };
  }
  const storageClass = view.get(ref);
  const awaited = awaitedProvisioner(claim);
  const isDue =
    "volume.kubernetes.io/selected-node" in claim.annotations ||
    (storageClass ? storageClass.content.volumeBindingMode !== "WaitForFirstConsumer" : awaited);
  if (!isDue) return undefined;
  const provisioner =
    awaited ??
    (storageClass && endedPluginOf(view, storageClass)?.driver) ??
    textAt(storageClass?.content, "provisioner");
  return provisioner && provisioner !== NO_PROVISIONER
    ? waitForProvisioner(view, claim, provisioner, storageClass, earlier)
    : waitForVolume(view, claim, earlier);
}

function isBeingFilled(view: SnapshotView, claim: KubeObject): boolean {
  const source =
    at(claim.content, "spec", "dataSourceRef") ?? at(claim.content, "spec", "dataSource");
  const isYoung = view.ageOf(claim.createdAt ?? view.now) < FILLING_MS;
  return isDefined(source) && isYoung && view.eventsOf(claim).length === 0;
}

/** A claim that waited for its first consumer is late only from when that came. */
function dueSince(view: SnapshotView, claim: KubeObject): string | undefined {
  if (!("volume.kubernetes.io/selected-node" in claim.annotations)) return claim.createdAt;
  const problems = consumersOf(view, claim).flatMap(({ pods }) => pods?.problems ?? []);
  return latest([claim.createdAt, earliest(problems.map(({ since }) => since))]);
}

export const claimPending = defineRule({
  id: "claim-pending",
  detects:
    "A PersistentVolumeClaim that gets no volume, with the class, provisioner or CSI driver that it waits for.",
  limits:
    "A claim that waits for its first consumer is left alone, and one that is filled from a snapshot has an hour.",
  severity: "warning",
  fault: "down",
  judgesStatus: true,
  needs: ["claims"],
  mayNeed: ["storageClasses"],
  remedy: "Check the claim's class and its provisioner.",
  forecast: classWithoutDriver(
    // A claim is pending for many reasons. This one is an in-tree plugin that forwards to nobody.
    (view, provisioner, driver) => provisioner !== driver && lacksDriver(view, driver),
  ),
  *check(view, earlier) {
    for (const claim of view.all(KINDS.claims)) {
      if (textAt(claim.content, "status", "phase") !== "Pending") continue;
      if (isBeingFilled(view, claim)) continue;
      if (classNameOf(claim) === undefined && !view.sees("storageClasses", null)) continue;
      const wait = waitOf(view, claim, earlier);
      if (!wait) continue;
      const warnings = view.eventsOf(claim).slice(0, 2);
      yield {
        ...wait,
        subject: claim,
        since: dueSince(view, claim),
        title: `${describeRef(claim)} is pending: ${wait.title}`,
        evidence: [...wait.evidence, ...warnings.map(event)],
        commands: [describe(claim), ...(wait.commands ?? [])],
        affects: consumersOf(view, claim).map(({ ref }) => describeRef(ref)),
        relies: [{ on: "storageClasses", namespace: null }],
        suspects: [
          ...warnings.flatMap(({ message }) => suspectsNamedIn(view, claim, message, earlier)),
          ...(wait.suspects ?? []),
        ],
      };
    }
  },
});
