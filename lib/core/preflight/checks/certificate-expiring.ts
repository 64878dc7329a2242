import { textAt } from "../../json";
import { describe } from "../../finding/commands";
import { field } from "../../finding/evidence";
import { bundleFault } from "../../rules/webhooks/bundle";
import { webhookCertificateInvalid } from "../../rules/webhooks/webhook-certificate-invalid";
import { expiriesIn } from "../../snapshot/certificates";
import { KINDS } from "../../snapshot/kinds";
import { describeRef, refTo } from "../../snapshot/refs";
import { DAY, latest, toTimestamp } from "../../time";
import type { SnapshotView } from "../../view/snapshot-view";
import { describeHook, hooksOf } from "../../view/webhooks";
import { defineCheck, type DetectedRisk } from "../check";

const NOTICE = 30 * DAY;
const ROOT_CA = refTo(KINDS.configMaps, "kube-system", "kube-root-ca.crt");
const CERTIFICATE = { group: "cert-manager.io", kind: "Certificate" };

function* bundles(view: SnapshotView): Iterable<DetectedRisk> {
  for (const hook of hooksOf(view)) {
    const { owner, name, certificates } = hook;
    const fault = certificates && bundleFault(view, hook);
    // A bundle without a severity is failing already, which `cluster-already-failing` reports.
    if (!fault?.severity || owner.deletedAt) continue;
    yield {
      subject: owner,
      key: name,
      title: `${describeHook(hook)} has a CA bundle that ${fault.state}`,
      evidence: [field(owner, "caBundle", fault.detail)],
      remedy: webhookCertificateInvalid.remedy,
    };
  }
}

function* clusterAuthority(view: SnapshotView): Iterable<DetectedRisk> {
  const end = latest(expiriesIn(textAt(view.get(ROOT_CA)?.content, "data", "ca.crt") ?? ""));
  if (!end || -view.ageOf(end) > NOTICE) return;
  yield {
    subject: ROOT_CA,
    title: `The cluster's own CA expires on ${end.slice(0, 10)}`,
    evidence: [field(ROOT_CA, "data", `Its newest certificate is valid until ${end}.`)],
    remedy: "Rotate the cluster's CA first. An upgrade renews only what the CA signs.",
    commands: [describe(ROOT_CA, "See the CA")],
  };
}

function* overdueRenewals(view: SnapshotView): Iterable<DetectedRisk> {
  for (const subject of view.all(CERTIFICATE)) {
    const [end, due] = ["notAfter", "renewalTime"].map((name) =>
      toTimestamp(textAt(subject.content, "status", name)),
    );
    if (!end || !due || view.ageOf(due) < DAY || -view.ageOf(end) > NOTICE) continue;
    yield {
      subject,
      title: `${describeRef(subject)} was not renewed, and is valid only until ${end.slice(0, 10)}`,
      evidence: [field(subject, "status.renewalTime", `Its renewal was due at ${due}.`)],
    };
  }
}

export const certificateExpiring = defineCheck({
  id: "certificate-expiring",
  detects:
    "The cluster's CA, the CA bundle of a webhook or an APIService, or a cert-manager Certificate that is overdue for renewal, within 30 days of its end.",
  limits: "Certificates in Secrets and on the nodes' disks are never read.",
  severity: "warning",
  remedy: "Find out why it is not renewed, and renew it before the upgrade.",
  check: ({ view }) => [...bundles(view), ...clusterAuthority(view), ...overdueRenewals(view)],
});
