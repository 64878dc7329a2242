import { likely } from "../suspects/references";
import { describeRef, refKey } from "../../snapshot/refs";
import { softwareOf } from "../../view/software";
import { describeHook, hooksOf, serversOf } from "../../view/webhooks";
import { kubectl, mend, showYaml } from "../../finding/commands";
import { field } from "../../finding/evidence";
import { defineRule } from "../../finding/rule";
import { bundleFault } from "./bundle";
import { failedCalls, failOpen, impactOf } from "./impact";
import { apiServiceUnavailable } from "./api-service-unavailable";
import { conversionFailing } from "./conversion-failing";

export const webhookCertificateInvalid = defineRule({
  id: "webhook-certificate-invalid",
  detects:
    "A CA bundle of an admission webhook, a conversion webhook or an APIService that has expired, is about to, holds no certificate or was removed.",
  limits:
    "The serving certificate is in a Secret, and is never read. A bundle that does not match it shows as `webhook-calls-failing`.",
  severity: "critical",
  fault: "down",
  causes: [
    {
      of: [apiServiceUnavailable, conversionFailing],
      why: "The API server cannot verify the server that it calls.",
    },
  ],
  remedy:
    "Have the certificate issued again, and its CA written into the caBundle. Many webhooks do both when they restart.",
  *check(view, earlier) {
    for (const hook of hooksOf(view)) {
      const { owner, service, name } = hook;
      const fault = bundleFault(view, hook, earlier);
      if (!fault) continue;
      const { severity, effect, affects } = impactOf(view, hook);
      const isFailing = fault.severity === undefined;
      const servers = serversOf(view, hook).map(({ ref }) => ref);
      const isInjected = Object.keys(owner.annotations).some((key) =>
        key.includes("/inject-ca-from"),
      );
      const injectors = isInjected
        ? softwareOf(view).filter((use) => use.image.includes("cainjector"))
        : [];
      yield {
        subject: owner,
        key: name,
        severity: severity === "info" ? severity : (fault.severity ?? severity),
        since: fault.since,
        title: isFailing
          ? `${describeHook(hook)} ${effect}: its CA bundle ${fault.state}`
          : `${describeHook(hook)} has a CA bundle that ${fault.state}`,
        evidence: [
          field(owner, "caBundle", fault.detail),
          isFailing && failedCalls(view, hook, earlier),
        ],
        commands: [
          showYaml("See its caBundle", owner),
          ...servers
            .slice(0, 1)
            .map((server) =>
              mend(
                "Restart its server, which may renew the certificate",
                ...kubectl("rollout restart", server),
              ),
            ),
          isFailing && failOpen(hook),
        ],
        affects: isFailing ? affects : [],
        related: servers,
        suspects: injectors.map(({ workload }) =>
          likely(owner, "gets its CA bundle from", workload),
        ),
        sharedCause: service && {
          key: `bundle ${refKey(service)}`,
          summary: `cannot verify the certificate of ${describeRef(service)}`,
        },
      };
    }
  },
});
