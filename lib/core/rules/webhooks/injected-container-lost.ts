import { suspect } from "../suspects/references";
import { uniqueSorted } from "../../collections";
import { sameJson } from "../../json";
import type { PodVariant } from "../../snapshot/model";
import { describeRef } from "../../snapshot/refs";
import { containersOf, podMetadataOf } from "../../snapshot/templates";
import { listOf, plural } from "../../text";
import type { Sides, SnapshotView } from "../../view/snapshot-view";
import { admissionHooksOf, interceptsPods, sameHookIn, type Hook } from "../../view/webhooks";
import type { Workload } from "../../view/workloads";
import { describe, kubectl, mend } from "../../finding/commands";
import { fact } from "../../finding/evidence";
import { defineChangeRule } from "../../finding/rule";
import { servingWorkloads } from "../workloads/judged";
import { earlierWorkload } from "../workloads/pod-commands";

function injectedInto({ template }: Workload, { containers }: PodVariant): string[] {
  const own = template ? containersOf(template).map(({ name }) => name) : containers;
  return containers.filter((name) => !own.includes(name));
}

function takes(view: SnapshotView, hook: Hook, { ref, template }: Workload): boolean {
  return interceptsPods(view, hook, ref.namespace ?? "", template?.labels ?? {});
}

function injectionAnnotations({ object }: Workload): Record<string, string> {
  const annotations = object ? podMetadataOf(object, "annotations") : {};
  return Object.fromEntries(Object.entries(annotations).filter(([key]) => /inject/i.test(key)));
}

/** The workload or its namespace opted out, or the injector was removed whole. */
function isOnPurpose({ after }: Sides, injectors: Hook[], then: Workload, now: Workload): boolean {
  if (!sameJson(injectionAnnotations(then), injectionAnnotations(now))) return true;
  return injectors.some((hook) => {
    const isUninstalled = !sameHookIn(after, hook) && !(hook.service && after.get(hook.service));
    const isReplaced = admissionHooksOf(after).some(({ name }) => name === hook.name);
    return !takes(after, hook, now) || (isUninstalled && !isReplaced);
  });
}

export const injectedContainerLost = defineChangeRule({
  id: "injected-container-lost",
  detects:
    "New pods without a container that a mutating webhook used to inject, such as a mesh's proxy. They are Ready, and quietly outside the mesh.",
  limits:
    "A workload or namespace that opted out, an injector that was uninstalled, and a container that was renamed are no findings.",
  severity: "warning",
  fault: "degraded",
  needs: ["pods", "mutatingWebhooks"],
  mayNeed: ["namespaces"],
  remedy:
    "Fix the injector, then restart the workload. Pods are injected only when they are created.",
  *check(sides) {
    const { before, after } = sides;
    for (const now of servingWorkloads(after)) {
      const then = earlierWorkload(after, now, before);
      const [first, ...rest] = (then?.pods?.variants ?? []).map((variant) =>
        then ? injectedInto(then, variant) : [],
      );
      const always = first?.filter((name) => rest.every((names) => names.includes(name))) ?? [];
      const bare = (now.pods?.variants ?? []).filter(
        (variant) =>
          injectedInto(now, variant).length < always.length &&
          always.some((name) => !variant.containers.includes(name)),
      );
      if (!then || bare.length === 0) continue;
      const injectors = admissionHooksOf(before).filter(
        (hook) => hook.type === "mutating" && takes(before, hook, then),
      );
      if (injectors.length === 0 || isOnPurpose(sides, injectors, then, now)) continue;

      const lost = uniqueSorted(
        bare.flatMap(({ containers }) => always.filter((name) => !containers.includes(name))),
      );
      // A mesh that moves to a network plugin drops its set-up container and keeps its proxy.
      if (lost.length < always.length && lost.every((name) => /init/.test(name))) continue;
      const count = bare.reduce((total, variant) => total + variant.count, 0);
      yield {
        subject: now.ref,
        title: `The new pods of ${describeRef(now.ref)} lack the injected container ${listOf(lost)}`,
        evidence: [
          fact(
            `Every pod had ${listOf(lost)} before, which is not in its template. Now ${plural(count, "pod has", "pods have")} not.`,
            now.ref,
          ),
          ...injectors.slice(0, 3).map((hook) => {
            const current = sameHookIn(after, hook);
            let state = "is gone";
            if (current)
              state = takes(after, current, now)
                ? `still applies, with failurePolicy ${current.failsClosed ? "Fail" : "Ignore"}`
                : "no longer selects them";
            return fact(`Webhook ${hook.name} applied to its pods, and ${state}.`, hook.owner);
          }),
        ],
        commands: [
          ...injectors.slice(0, 1).map(({ owner }) => describe(owner)),
          mend("Once the injector works, restart the pods", ...kubectl("rollout restart", now.ref)),
        ],
        related: injectors.map(({ owner }) => owner),
        suspects: injectors.map(({ owner, name }) =>
          suspect(now.ref, "has its pods injected by", owner, { where: ({ key }) => key === name }),
        ),
        sharedCause: {
          key: `injected ${lost.join()}`,
          summary: `lost the injected container ${listOf(lost)}`,
        },
      };
    }
  },
});
