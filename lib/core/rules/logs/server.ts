import { compact } from "../../collections";
import { blameControlPlane } from "../suspects/control-plane";
import type { Refusal } from "../suspects/messages/refusals";
import { CONTROL_PLANE, isCustomKind } from "../../snapshot/kinds";
import type { ObjectRef } from "../../snapshot/model";
import { describeRef, splitApiVersion } from "../../snapshot/refs";
import { listOf } from "../../text";
import type { SnapshotView } from "../../view/snapshot-view";
import { confirm } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import type { Explanation } from "./explanation";

/** For an error that quotes the server's version: its client cannot parse it, or does not take it. */
export function explainVersion(
  view: SnapshotView,
  subject: ObjectRef,
  message: string,
  earlier?: SnapshotView,
): Explanation | undefined {
  if (!view.snapshot.server) return undefined;
  const { gitVersion, major, minor } = view.snapshot.server;
  const words = new Set(message.match(/\d[\w.+-]*[\w+]/g));
  const hasSuffix = /\D/.test(minor);
  const forms = compact([
    gitVersion.replace(/^v/, ""),
    (hasSuffix || /version/i.test(message)) && `${major}.${minor}`,
    hasSuffix && minor,
  ]);
  const quoted = forms.find((form) => words.has(form));
  if (!quoted) return undefined;
  const suffix = hasSuffix ? " That is not a plain number, which some clients cannot parse." : "";
  return {
    title: `${describeRef(subject)} keeps failing on the server's version, ${quoted}`,
    evidence: [
      fact(
        `The error quotes the API server's version. It is ${gitVersion}, and reports its minor version as "${minor}".${suffix}`,
        CONTROL_PLANE,
      ),
    ],
    remedy: `Run a release of ${subject.name} that accepts the version ${quoted}. The server's version string cannot be changed.`,
    commands: [confirm("See the version that the server reports", "kubectl get --raw /version")],
    blame: blameControlPlane(view, earlier, [subject]),
  };
}

/** For a request to an API that is not served. Discovery tells which, and what is served instead. */
export function explainUnserved(
  view: SnapshotView,
  subject: ObjectRef,
  { kind, resource, group, version }: Extract<Refusal, { type: "unserved" }>,
  earlier?: SnapshotView,
): Explanation | undefined {
  const name = kind || resource;
  if (!name) return undefined;
  const servingIn = (side?: SnapshotView): string[] =>
    (side?.snapshot.apis ?? [])
      .filter(({ kinds }) => kinds.includes(name))
      .map(({ groupVersion }) => groupVersion);
  const served = servingIn(view);
  const removed = servingIn(earlier)
    .filter((api) => !served.includes(api))
    .filter((api) => !version || splitApiVersion(api).version === version);
  const asked = [group, version].filter(Boolean).join("/");
  const wasBuiltIn = removed.some((api) => !isCustomKind(splitApiVersion(api)));
  return {
    title: `${describeRef(subject)} asks for ${name}${asked && ` in ${asked}`}, which the server does not serve`,
    evidence: [
      ...removed.map((api) => fact(`The server used to serve ${name} in ${api}.`)),
      served.length > 0 && fact(`It serves ${name} in ${listOf(served)}.`),
    ],
    remedy: wasBuiltIn
      ? `Upgrade ${subject.name} to a release that no longer uses ${listOf(removed)}.`
      : removed.length > 0 && served.length > 0
        ? `Move the manifests or the client that use ${listOf(removed)} to ${listOf(served)}, or have the CRD serve the old version again.`
        : `Install the CRDs that this release of ${subject.name} needs, or run one that matches the APIs served here.`,
    commands: [confirm("See what the server serves", "kubectl api-resources")],
    blame: wasBuiltIn ? blameControlPlane(view, earlier) : [],
  };
}
