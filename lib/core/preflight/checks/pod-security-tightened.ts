import { edit } from "../../finding/commands";
import { fact, field } from "../../finding/evidence";
import { objectsUnder, textAt, type JsonObject } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import { describeRef, refTo } from "../../snapshot/refs";
import { listOf } from "../../text";
import { parseVersion } from "../../versions";
import { crosses, defineCheck } from "../check";
import { podPartsOf } from "../pod-parts";

const SINCE = 34;
const SOURCE =
  "https://github.com/kubernetes/pod-security-admission/blob/8f84a87/policy/check_hostProbesAndhostLifecycle.go";
const ENFORCE = "pod-security.kubernetes.io/enforce";
const HOST_FIELDS = [
  "livenessProbe",
  "readinessProbe",
  "startupProbe",
  "lifecycle.postStart",
  "lifecycle.preStop",
].flatMap((handler) => [`${handler}.httpGet.host`, `${handler}.tcpSocket.host`]);

function hostFieldsIn(podSpec: JsonObject): string[] {
  return objectsUnder(podSpec, "containers", "initContainers").flatMap((container) =>
    HOST_FIELDS.filter((path) => textAt(container, ...path.split("."))).map(
      (path) => `${path} of container ${textAt(container, "name")}`,
    ),
  );
}

export const podSecurityTightened = defineCheck({
  id: "pod-security-tightened",
  detects:
    "A workload that sets `host` in a probe or a lifecycle hook, which Pod Security's baseline and restricted levels refuse from 1.34.",
  limits:
    "A namespace that pins an earlier `enforce-version` is left alone. The API server's default level and its exemptions cannot be seen, so a namespace without the label gets a note.",
  severity: "critical",
  needs: ["namespaces"],
  remedy: `Remove the host field, so that the pod's own address is used, or use an exec probe. To gain time, label the namespace ${ENFORCE}-version=v1.${SINCE - 1}.`,
  *check(plan) {
    if (!crosses(plan, SINCE)) return;
    const { view, manifests } = plan;
    const parts = [
      ...(manifests ? podPartsOf(manifests, "containers") : []),
      ...[...podPartsOf(view, "containers")].filter(({ subject }) => !manifests?.get(subject)),
    ];
    for (const { subject, path, holder } of parts) {
      const fields = hostFieldsIn(holder);
      if (fields.length === 0) continue;
      const namespace = refTo(KINDS.namespaces, null, subject.namespace ?? "");
      const labels = (manifests?.get(namespace) ?? view.get(namespace))?.labels ?? {};
      const level = labels[ENFORCE];
      const pinned = parseVersion(labels[`${ENFORCE}-version`] ?? "")?.minor ?? SINCE;
      if (level === "privileged" || pinned < SINCE) continue;
      yield {
        subject,
        severity: level ? "critical" : "info",
        title: `Pod Security ${level ? "will" : "may"} refuse the pods of ${describeRef(subject)} from 1.${SINCE}`,
        evidence: [
          field(subject, path, `It sets ${listOf(fields)}.`),
          level
            ? fact(
                `Its namespace enforces the ${level} level. Running pods stay, but none can be created once their nodes are replaced.`,
                namespace,
              )
            : fact(
                "Its namespace names no level, so this matters only if the API server enforces one by default.",
              ),
          fact(`Source: ${SOURCE}`),
        ],
        commands: [edit("Remove the host field", subject)],
      };
    }
  },
});
