import { containerNamed } from "../../../snapshot/templates";
import { suspectsNamedIn } from "../../suspects/messages";
import { refusalIn } from "../../suspects/messages/refusals";
import { referencesOf } from "../../suspects/references";
import { textAt } from "../../../json";
import { event } from "../../../finding/evidence";
import { pointOf } from "../../../snapshot/logs/point";
import { errorIn } from "../../../snapshot/logs/lines";
import { COMPLAINT } from "../../../snapshot/logs/wording";
import { explainUnserved } from "../../logs/server";
import { describePod, readLog, replacedImages, rollBack } from "../pod-commands";
import { eventsFor, podEvidence, unchangedImage, type Case, type Diagnosis } from "./case";
import { explainMissingFile } from "./missing-file";

const BACKING_OFF = /^back-off /i;

export function crash(pod: Case): Diagnosis {
  const { view, earlier, workload, problem } = pod;
  const { ref, template } = workload;
  const line = view
    .logsOf(ref)
    ?.lastWords.find(({ container }) => container === problem.container)?.line;
  const probes = eventsFor(pod, /^Unhealthy$/).filter(({ message }) =>
    /^(Liveness|Startup)/.test(message),
  );
  const spec = containerNamed(template, problem.container);
  const limit = textAt(spec, "resources", "limits", "memory");
  const container = `container ${problem.container}`;

  const imagesBefore = replacedImages(view, ref, earlier);
  // A last line that tells of nothing wrong would mislead in a title.
  const cause = [line, problem.message].find(
    (text) => text && !BACKING_OFF.test(text) && (errorIn(text) ?? COMPLAINT.test(text)),
  );

  let reason = `${container} crashes with exit code ${problem.exitCode ?? "unknown"}${cause ? `: ${pointOf(cause)}` : ""}`;
  let remedy = `Fix the error at the end of the log of ${container}${imagesBefore ? `, or go back to ${imagesBefore}` : ""}.`;
  const isKilled = problem.reason === "OOMKilled" || probes.length > 0;
  if (problem.reason === "OOMKilled") {
    reason = `${container} is killed for using too much memory (OOMKilled${limit ? `, limit ${limit}` : ""})`;
    remedy = `Raise the memory limit of ${container}. If only its nodes changed, check whether its runtime reads limits under cgroup v2.`;
  } else if (isKilled) {
    reason = `${container} is killed because its liveness or startup probe fails`;
    remedy = `Check that the probe of ${container} still names a path and port that it serves, and allows it time to start.`;
  }
  const lastWords = isKilled ? undefined : line;
  const answer = lastWords ? refusalIn(lastWords) : undefined;
  const unserved =
    answer?.type === "unserved" ? explainUnserved(view, ref, answer, earlier) : undefined;
  const missingFile = lastWords ? explainMissingFile(pod, spec, lastWords) : undefined;
  return {
    reason,
    remedy: unserved?.remedy ?? missingFile?.remedy ?? remedy,
    blame: unserved?.blame,
    evidence: [
      lastWords && {
        type: "log",
        text: `The last log line of ${container}.`,
        quote: line,
        subject: ref,
      },
      ...((unserved ?? missingFile)?.evidence ?? []),
      podEvidence(pod),
      ...probes.map(event),
      ...unchangedImage(pod),
    ],
    commands: [readLog(ref, problem), describePod(ref, problem), rollBack(view, ref, earlier)],
    suspects: isKilled ? [] : suspectsNamedIn(view, ref, line ?? problem.message, earlier),
    related: referencesOf(view, ref, "configuration"),
    sharedCause: line?.includes("exec format error")
      ? {
          key: "architecture",
          summary: "run images that are not built for their nodes' architecture",
        }
      : undefined,
    problem: `crash ${problem.container} ${problem.image} ${problem.reason}`,
  };
}

export function notReady(pod: Case): Diagnosis {
  const { view, earlier, workload, problem } = pod;
  const { ref } = workload;
  const probes = eventsFor(pod, /^Unhealthy$/);
  const errors = (view.logsOf(ref)?.signatures ?? []).slice(0, 2).map(({ example }) => example);
  return {
    reason: problem.container
      ? `container ${problem.container} runs but is not ready`
      : "its pods are not ready",
    remedy: "See what its readiness probe and its log say, and check what it depends on.",
    evidence: [podEvidence(pod), ...probes.map(event), ...unchangedImage(pod)],
    commands: [describePod(ref, problem), readLog(ref, problem), rollBack(view, ref, earlier)],
    suspects: errors.flatMap((error) => suspectsNamedIn(view, ref, error, earlier)),
    related: referencesOf(view, ref, "configuration"),
  };
}

export function cannotEnd(pod: Case): Diagnosis {
  return {
    reason: `its pod ${pod.problem.pod} is still terminating`,
    remedy:
      "See what holds the pod: a node that does not answer, or a finalizer. Force its deletion only once you know that it has stopped.",
    evidence: [podEvidence(pod)],
    commands: [describePod(pod.workload.ref, pod.problem)],
  };
}
