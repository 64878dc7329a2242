import { suspect } from "../suspects/references";
import { groupBy } from "../../collections";
import { objectsAt, objectsUnder, textAt, textsAt } from "../../json";
import { KINDS } from "../../snapshot/kinds";
import type { KubeObject, ObjectRef } from "../../snapshot/model";
import { describeRef, qualifiedName, refIn, refKey, refTo } from "../../snapshot/refs";
import { latest } from "../../time";
import { GATEWAY, hostsOf, ingressClassOf, nameOfRoute } from "../../view/routes";
import { list } from "../../finding/commands";
import { missing } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";

const CERTIFICATE = { group: "cert-manager.io", kind: "Certificate" };
/** These take certificates from their cloud, or from their own namespace. */
const CLASSES_WITHOUT_SECRETS = /^(alb|istio)$/;

function secretsOf(route: KubeObject): { secret: ObjectRef; hosts: string[] }[] {
  const ofIngress = objectsAt(route.content, "spec", "tls").map((tls) => ({
    secret: refTo(KINDS.secrets, route.namespace, textAt(tls, "secretName") ?? ""),
    hosts: textsAt(tls, "hosts"),
  }));
  const ofGateway = objectsUnder(route.content, "spec.listeners.tls.certificateRefs")
    .filter((ref) => (ref.kind ?? "Secret") === "Secret")
    .map((ref) => ({ secret: refIn(KINDS.secrets, ref, route.namespace), hosts: hostsOf(route) }));
  return [...ofIngress, ...ofGateway].filter(({ secret }) => secret.name !== "");
}

export const tlsSecretMissing = defineRule({
  id: "tls-secret-missing",
  detects:
    "An Ingress or a Gateway whose TLS Secret does not exist, so that clients get a wrong certificate or none.",
  limits:
    "Needs the helm tier, which alone can list Secrets. The certificate inside a Secret is never read.",
  severity: "warning",
  fault: "degraded",
  needs: ["secrets"],
  remedy: "Restore the Secret, or have the certificate issued again.",
  *check(view) {
    const issuersBySecret = groupBy(
      view.all(CERTIFICATE),
      ({ namespace, content }) => `${namespace}/${textAt(content, "spec", "secretName")}`,
    );
    for (const route of [...view.all(KINDS.ingresses), ...view.all(GATEWAY)]) {
      if (CLASSES_WITHOUT_SECRETS.test(ingressClassOf(route) ?? "")) continue;
      for (const { secret, hosts } of secretsOf(route).filter((item) => view.lacks(item.secret))) {
        const issuers = issuersBySecret.get(qualifiedName(secret)) ?? [];
        yield {
          subject: route,
          key: secret.name,
          since: latest([route, ...issuers].map(({ createdAt }) => createdAt)),
          title: `${nameOfRoute(route, hosts)} has no certificate: ${describeRef(secret)} does not exist`,
          evidence: [missing(secret)],
          commands: [
            list(
              "See the TLS Secrets that exist",
              KINDS.secrets,
              secret.namespace,
              "--field-selector=type=kubernetes.io/tls",
            ),
          ],
          affects: hosts,
          relies: [{ on: "secrets", namespace: secret.namespace }],
          related: [secret],
          suspects: issuers.map((issuer) => suspect(route, "gets its Secret from", issuer)),
          sharedCause: {
            key: refKey(secret),
            summary: `need ${describeRef(secret)}, which does not exist`,
          },
        };
      }
    }
  },
});
