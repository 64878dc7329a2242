import { suspectsNamedIn } from "../../suspects/messages";
import { likely, referencesOf, suspectsAlong } from "../../suspects/references";
import { pointOf } from "../../../snapshot/logs/point";
import { listOf } from "../../../text";
import { parseImage } from "../../../images";
import { driverSuspects, sameDriver } from "../../storage/drivers";
import { volumeFailureOf } from "../../storage/volume-failures";
import { event, missing } from "../../../finding/evidence";
import { describePod, imagesOf, rollBack } from "../pod-commands";
import { networkPluginsOf } from "../pod-network-failing";
import { eventsFor, podEvidence, unchangedImage, type Case, type Diagnosis } from "./case";

export function imagePull(pod: Case): Diagnosis {
  const { view, earlier, workload, problem } = pod;
  const image = problem.image ?? imagesOf(workload);
  const failures = eventsFor(pod, /^Failed/).filter(({ message }) => /pull/i.test(message));
  const cached = unchangedImage(pod);
  const isRegistryFault = [problem, ...failures].some(({ message = "" }) =>
    /toomanyrequests|no such host|i\/o timeout|x509/.test(message),
  );
  const source = isRegistryFault ? parseImage(image).registry : image;
  return {
    reason: `image ${image} cannot be pulled`,
    remedy:
      cached.length > 0
        ? `The old nodes may have had ${image} only in their cache. Push it again or point to a mirror, and check that the new nodes may pull from its registry.`
        : `Check that ${image} exists for the nodes' architecture, and that the nodes or the pod's pull secret may read it.`,
    evidence: [podEvidence(pod), ...failures.map(event), ...cached],
    commands: [describePod(workload.ref, problem), rollBack(view, workload.ref, earlier)],
    sharedCause: { key: `pull ${source}`, summary: `cannot pull their images from ${source}` },
  };
}

const START_FAILURE =
  /^(Failed|FailedMount|FailedAttachVolume|FailedMapVolume|FailedCreatePodSandBox|NetworkNotReady)$/;

export function cannotStart(pod: Case): Diagnosis {
  const { view, earlier, workload, problem } = pod;
  const { ref } = workload;
  const failures = eventsFor(pod, START_FAILURE);
  const messages = [problem.message ?? "", ...failures.map(({ message }) => message)];
  const configuration = referencesOf(view, ref, "configuration");
  const named = configuration.filter(({ name }) =>
    messages.some((message) => message.includes(name)),
  );
  const absent = named.filter((item) => view.lacks(item));
  const sandbox = failures.find(({ reason }) => /SandBox|Network/.test(reason));
  const plugins = sandbox ? networkPluginsOf(view) : [];
  const what = listOf(named.map(({ kind, name }) => `${kind} ${name}`));

  const volume = volumeFailureOf(view, workload);
  const said =
    volume?.warning ?? failures[0] ?? (problem.type === "configuration" ? problem : undefined);

  let reason = `its pods cannot start (${said?.reason ?? problem.reason ?? "Pending"})${said?.message ? `: ${pointOf(said.message)}` : ""}`;
  let remedy =
    "Fix the cause in the pod's events: a volume, the network plugin or the container's settings.";
  if (volume)
    remedy = `Get the driver ${volume.driver} to ${volume.step} its volume. The workload itself needs no change.`;
  if (what)
    remedy = `Restore ${what} with the keys that the pod reads, or point the pod at what replaced it.`;
  if (what) reason = `its pods cannot start without ${what}`;
  if (sandbox) reason = "the nodes cannot set up a sandbox and network for its pods";
  return {
    reason,
    remedy,
    evidence: [...absent.map(missing), podEvidence(pod), ...failures.map(event)],
    commands: [describePod(ref, problem), rollBack(view, ref, earlier)],
    suspects: [
      ...suspectsAlong(view, ref, "claims"),
      ...(volume ? driverSuspects(view, ref, volume.driver, volume.runners) : []),
      ...messages.flatMap((message) => suspectsNamedIn(view, ref, message, earlier)),
      ...plugins.map((plugin) =>
        likely(ref, "gets its pods' network from", plugin, { canLieDormant: true }),
      ),
    ],
    related: [...named, ...(volume?.runners ?? [])],
    sharedCause: sandbox
      ? {
          key: "sandbox",
          summary: "cannot start: the nodes cannot set up a sandbox for their pods",
        }
      : (named.map(({ kind, name }) => ({
          key: `${ref.namespace} ${kind} ${name}`,
          summary: `cannot start without ${kind} ${name}`,
        }))[0] ??
        (volume && sameDriver(volume.driver))),
  };
}
